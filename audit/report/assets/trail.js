// This file draws one job's trail as a timeline. The address says which is open, so a trail can be linked to.

const NOTABLE_WAIT_MS = 500; // A shorter wait for the limiter is ordinary, and is not mentioned.
const LATEST_START = 0.98; // A step at the very end still needs room on its track to be seen.

function stepFacts(step) {
  const facts = [`step ${step.seq}`];
  if (step.model) facts.push(step.model);
  if (step.kind === "observation" && step.tool) facts.push(step.tool);
  if (step.input_tokens) {
    facts.push(`${formatCount(step.input_tokens)} in, ${formatCount(step.output_tokens ?? 0)} out`);
  }
  if (step.cost) facts.push(`cost ${formatCost(step.cost)}`);
  if (step.duration_ms) facts.push(formatDuration(step.duration_ms));
  if (step.wait_ms >= NOTABLE_WAIT_MS) facts.push(`waited ${formatDuration(step.wait_ms)}`);
  return facts.join(" · ");
}

// This shows where a step's call lies within its job's time. The step is recorded when the call ends.
function stepTrack(step, job) {
  const total = job.ms || 1;
  const end = Math.min(step.ms, total);
  const start = Math.max(end - (step.duration_ms ?? 0), 0);
  const track = element("span", "track", segment("", (end - start) / total, Math.min(start / total, LATEST_START)));
  track.title = `${formatDuration(step.ms)} after the first step`;
  return track;
}

function findingNote(finding) {
  return element("p", "finding", element("b", "", `${batch.finding_kinds[finding.kind]}. `), finding.detail);
}

function stepItem(step, job) {
  const head = element("div", "head");
  head.append(element("b", "", step.kind), element("span", "quiet", stepFacts(step)), stepTrack(step, job));
  const text = element("div", "text", step.text);
  if (step.child) text.append(", as ", jobLink(step.child, `job ${step.child}`));
  const notes = job.findings.filter((finding) => finding.seq === step.seq).map(findingNote);
  return element("li", step.failed ? `${step.kind} failed` : step.kind, head, text, ...notes);
}

function drawJobFacts(job) {
  const facts = [];
  if (job.row) facts.push(`row ${job.row}`);
  facts.push(`${formatCount(job.tokens)} tokens`, `cost ${formatCost(job.cost)}`);
  if (job.ms !== null) facts.push(formatDuration(job.ms));
  facts.push(...job.warnings);
  const about = byId("trail-about");
  about.replaceChildren(facts.join(" · "));
  if (job.parent) about.append(" · for ", jobLink(job.parent, `job ${job.parent}`));
  if (job.continues) about.append(" · continues ", jobLink(job.continues, `job ${job.continues}`));
}

const trailDialog = byId("trail");

function showTrail() {
  const job = jobsById.get(Number(location.hash.replace("#job-", "")));
  if (!job) {
    trailDialog.close();
    return;
  }
  byId("trail-title").replaceChildren(`Job ${job.id}`, tag(job.status, job.status));
  drawJobFacts(job);
  const steps = readJson(byId(`trail-${job.id}`));
  // A job that has not begun has no steps, so its question stands in for them.
  if (!steps.length) steps.push({ seq: 1, kind: "question", text: job.question, ms: 0 });
  byId("steps").replaceChildren(...steps.map((step) => stepItem(step, job)));
  if (!trailDialog.open) trailDialog.showModal();
  trailDialog.scrollTop = 0;
}

addEventListener("hashchange", showTrail);
byId("close").onclick = () => trailDialog.close();
trailDialog.onclick = (event) => {
  const isOnBackdrop = event.target === trailDialog;
  if (isOnBackdrop) trailDialog.close();
};
trailDialog.onclose = () => {
  if (!trailDialog.open) location.hash = "-"; // An empty hash would scroll to the top.
};
showTrail();
