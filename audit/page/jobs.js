// The table of jobs. Only one page of it is ever in the document, which keeps a large batch quick.

const PAGE = 50;
const FILTERS = ["text", "status", "finding", "tool"];
const tag = (tone, label) => element("span", `tag ${tone}`, label);

function jobCell(job) {
  const note = job.parent ? " child" : job.row === null ? " replaced" : "";
  return [jobLink(job.id, String(job.id)), element("span", "quiet", note)];
}

function findingsCell(job) {
  const kinds = new Set(job.findings.map((finding) => finding.kind));
  return Array.from(kinds, (kind) => tag("finding", batch.finding_kinds[kind]));
}

// Each has a title, a style, what it sorts by, and what it shows.
const COLUMNS = [
  ["Job", "", (job) => job.id, jobCell],
  ["Status", "", (job) => job.status, (job) => [tag(job.status, job.status)]],
  ["Question", "words", (job) => job.question, (job) => [job.question]],
  ["Answer or error", "words", (job) => job.result, (job) => [job.result]],
  ["Findings", "", (job) => job.findings.length, findingsCell],
  ["Calls", "number", (job) => job.calls, (job) => [whole(job.calls)]],
  ["Time", "number", (job) => job.ms ?? -1, (job) => [duration(job.ms)]],
  ["Cost", "number", (job) => job.cost ?? -1, (job) => [money(job.cost)]],
];
let matching = jobs;
let page = 0;

function applyFilters() {
  const [text, status, kind, tool] = FILTERS.map((id) => byId(id).value);
  const wanted = text.trim().toLowerCase();
  const words = (job) => [job.question, job.result, ...job.findings.map((finding) => finding.detail)].join("\n");
  matching = jobs.filter(
    (job) =>
      (!status || job.status === status) &&
      (!kind || job.findings.some((finding) => kind === "any" || finding.kind === kind)) &&
      (!tool || job.tools.some(([name]) => name === tool)) &&
      (!wanted || String(job.id) === wanted || words(job).toLowerCase().includes(wanted)),
  );
  showPage(0);
}

function showOnly(filter, value) {
  for (const id of FILTERS) byId(id).value = id === filter ? value : "";
  applyFilters();
  byId("filters").scrollIntoView({ block: "center" });
}

function showPage(number) {
  page = number;
  const first = page * PAGE;
  const rows = matching.slice(first, first + PAGE).map((job) => {
    const row = element("tr", "", ...COLUMNS.map(([, style, , show]) => element("td", style, ...show(job))));
    row.onclick = () => (location.hash = `job-${job.id}`);
    return row;
  });
  byId("rows").replaceChildren(...rows);
  const range = `${whole(first + 1)}–${whole(first + rows.length)} of ${whole(matching.length)}`;
  byId("count").textContent = rows.length ? range : "No jobs match.";
  byId("previous").disabled = page === 0;
  byId("next").disabled = first + PAGE >= matching.length;
}

function sortBy(heading, key) {
  const direction = heading.ariaSort === "descending" ? 1 : -1;
  for (const other of byId("columns").children) other.ariaSort = null;
  heading.ariaSort = direction === 1 ? "ascending" : "descending";
  jobs.sort((a, b) => direction * ((key(a) > key(b)) - (key(a) < key(b))));
  applyFilters();
}

for (const [title, style, key] of COLUMNS) {
  const heading = element("th", style, element("button", "", title));
  heading.onclick = () => sortBy(heading, key);
  byId("columns").append(heading);
}
for (const id of FILTERS) byId(id).oninput = applyFilters;
byId("previous").onclick = () => showPage(page - 1);
byId("next").onclick = () => showPage(page + 1);
applyFilters();
