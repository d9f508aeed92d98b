// One job's trail, as a timeline. The address says which is open, so a trail can be linked to.

function stepFacts(step) {
  const facts = [`step ${step.seq}`, step.model, step.kind === "observation" && step.tool];
  if (step.input_tokens) facts.push(`${whole(step.input_tokens)} in, ${whole(step.output_tokens ?? 0)} out`);
  if (step.cost) facts.push(`cost ${money(step.cost)}`);
  if (step.duration_ms) facts.push(duration(step.duration_ms));
  if (step.wait_ms >= 500) facts.push(`waited ${duration(step.wait_ms)}`);
  return facts.filter(Boolean).join(" · ");
}

function drawStep(step, job) {
  // A step is recorded when its call ends.
  const total = job.ms || 1;
  const end = Math.min(step.ms, total);
  const start = Math.max(end - (step.duration_ms ?? 0), 0);
  const track = element("span", "track", stretch("", (end - start) / total, Math.min(start / total, 0.98)));
  track.title = `${duration(step.ms)} after the first step`;
  const head = element("div", "head", element("b", "", step.kind), element("span", "quiet", stepFacts(step)), track);
  const text = element("div", "text", step.text);
  if (step.child) text.append(", as ", jobLink(step.child, `job ${step.child}`));
  const findings = job.findings
    .filter((finding) => finding.seq === step.seq)
    .map(({ kind, detail }) => element("p", "finding", element("b", "", `${batch.finding_kinds[kind]}. `), detail));
  return element("li", step.failed ? `${step.kind} failed` : step.kind, head, text, ...findings);
}

function showTrail() {
  const job = jobsById.get(Number(location.hash.replace("#job-", "")));
  if (!job) return byId("trail").close();
  byId("trail-title").replaceChildren(`Job ${job.id}`, element("span", `tag ${job.status}`, job.status));
  const facts = [job.row && `row ${job.row}`, `${whole(job.tokens)} tokens`, `cost ${money(job.cost)}`];
  const about = byId("trail-about");
  about.replaceChildren([...facts, duration(job.ms), ...job.warnings].filter(Boolean).join(" · "));
  if (job.parent) about.append(" · for ", jobLink(job.parent, `job ${job.parent}`));
  if (job.continues) about.append(" · continues ", jobLink(job.continues, `job ${job.continues}`));
  const steps = read(byId(`trail-${job.id}`));
  if (!steps.length) steps.push({ seq: 1, kind: "question", text: job.question, ms: 0 });
  byId("steps").replaceChildren(...steps.map((step) => drawStep(step, job)));
  if (!byId("trail").open) byId("trail").showModal();
  byId("trail").scrollTop = 0;
}

addEventListener("hashchange", showTrail);
byId("close").onclick = () => byId("trail").close();
byId("trail").onclick = (event) => {
  if (event.target === byId("trail")) byId("trail").close(); // on the backdrop
};
byId("trail").onclose = () => {
  if (!byId("trail").open) location.hash = "-"; // an empty one would scroll to the top
};
showTrail();
