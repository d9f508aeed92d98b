// This file draws the table of jobs. Only one page of it is ever in the document, which keeps a large batch quick.

const JOBS_PER_PAGE = 50;
const FILTER_IDS = ["text", "status", "finding", "tool"];
const UNKNOWN = -1; // An unknown time or cost sorts below all others.

function jobCell(job) {
  let note = "";
  if (job.parent) note = " child";
  else if (job.row === null) note = " replaced";
  return [jobLink(job.id, String(job.id)), element("span", "quiet", note)];
}

function findingsCell(job) {
  return kindsOfFinding(job).map((kind) => tag("finding", batch.finding_kinds[kind]));
}

const COLUMNS = [
  { title: "Job", className: "", sortKey: (job) => job.id, cell: jobCell },
  { title: "Status", className: "", sortKey: (job) => job.status, cell: (job) => [tag(job.status, job.status)] },
  { title: "Question", className: "words", sortKey: (job) => job.question, cell: (job) => [job.question] },
  { title: "Answer or error", className: "words", sortKey: (job) => job.result, cell: (job) => [job.result] },
  { title: "Findings", className: "", sortKey: (job) => job.findings.length, cell: findingsCell },
  { title: "Calls", className: "number", sortKey: (job) => job.calls, cell: (job) => [formatCount(job.calls)] },
  { title: "Time", className: "number", sortKey: (job) => job.ms ?? UNKNOWN, cell: (job) => [formatDuration(job.ms)] },
  { title: "Cost", className: "number", sortKey: (job) => job.cost ?? UNKNOWN, cell: (job) => [formatCost(job.cost)] },
];

let matchingJobs = jobs;
let currentPage = 0;

function hasFinding(job, kind) {
  return job.findings.some((finding) => kind === "any" || finding.kind === kind);
}

function hasText(job, lowerCaseText) {
  if (String(job.id) === lowerCaseText) return true;
  const texts = [job.question, job.result, ...job.findings.map((finding) => finding.detail)];
  return texts.join("\n").toLowerCase().includes(lowerCaseText);
}

function applyFilters() {
  const text = byId("text").value.trim().toLowerCase();
  const status = byId("status").value;
  const kind = byId("finding").value;
  const tool = byId("tool").value;
  matchingJobs = jobs;
  if (status) matchingJobs = matchingJobs.filter((job) => job.status === status);
  if (kind) matchingJobs = matchingJobs.filter((job) => hasFinding(job, kind));
  if (tool) matchingJobs = matchingJobs.filter((job) => job.tools.some(([name]) => name === tool));
  if (text) matchingJobs = matchingJobs.filter((job) => hasText(job, text));
  showPage(0);
}

// This sets one filter and clears the others.
function showOnly(filterId, value) {
  for (const id of FILTER_IDS) byId(id).value = id === filterId ? value : "";
  applyFilters();
  byId("filters").scrollIntoView({ block: "center" });
}

function jobRow(job) {
  const cells = COLUMNS.map((column) => element("td", column.className, ...column.cell(job)));
  const row = element("tr", "", ...cells);
  row.onclick = () => {
    location.hash = `job-${job.id}`;
  };
  return row;
}

function showPage(page) {
  currentPage = page;
  const first = page * JOBS_PER_PAGE;
  const rows = matchingJobs.slice(first, first + JOBS_PER_PAGE).map(jobRow);
  byId("rows").replaceChildren(...rows);
  const range = `${formatCount(first + 1)}–${formatCount(first + rows.length)} of ${formatCount(matchingJobs.length)}`;
  byId("count").textContent = rows.length ? range : "No jobs match.";
  byId("previous").disabled = page === 0;
  byId("next").disabled = first + JOBS_PER_PAGE >= matchingJobs.length;
}

function compare(one, other) {
  if (one < other) return -1;
  return one > other ? 1 : 0;
}

// The first click on a heading puts the largest first, and the next click reverses that.
function sortBy(heading, sortKey) {
  const ascending = heading.ariaSort === "descending";
  for (const other of byId("columns").children) other.ariaSort = null;
  heading.ariaSort = ascending ? "ascending" : "descending";
  const direction = ascending ? 1 : -1;
  jobs.sort((one, other) => direction * compare(sortKey(one), sortKey(other)));
  applyFilters();
}

for (const column of COLUMNS) {
  const heading = element("th", column.className, element("button", "", column.title));
  heading.onclick = () => sortBy(heading, column.sortKey);
  byId("columns").append(heading);
}
for (const id of FILTER_IDS) byId(id).oninput = applyFilters;
byId("previous").onclick = () => showPage(currentPage - 1);
byId("next").onclick = () => showPage(currentPage + 1);
applyFilters();
