// The heading, the figures and the charts.

const BINS = 28;

// Each bar is {label, value, count, failed, tone}. A click on one filters the table by its value.
function drawBars(id, filter, bars, whenEmpty) {
  const most = Math.max(...bars.map((bar) => bar.count));
  for (const { label, value, count, failed = 0, tone = "" } of bars) {
    const track = element("span", "track");
    if (count > failed) track.append(stretch("", (count - failed) / most));
    if (failed) track.append(stretch("failed", failed / most));
    const bar = element("button", `bar ${tone}`, element("span", "", label), track);
    bar.append(element("span", "number", whole(count)));
    bar.title = failed ? `${label}: ${whole(failed)} failed` : label;
    bar.onclick = () => showOnly(filter, value);
    byId(id).append(bar);
    byId(filter).append(new Option(label, value));
  }
  if (!bars.length) byId(id).append(element("p", "quiet", whenEmpty));
}

function drawHistogram(id, values, format) {
  const sorted = Float64Array.from(values.filter((value) => value !== null)).sort();
  if (!sorted.length) return byId(id).append(element("p", "quiet", "Nothing is recorded."));
  const percentile = (share) => sorted[Math.ceil(share * sorted.length) - 1];
  const top = percentile(0.99); // the last bin takes the rest, so that one outlier cannot flatten the chart
  const counts = Array(BINS).fill(0);
  for (const value of sorted) counts[top ? Math.min(Math.floor((BINS * value) / top), BINS - 1) : 0] += 1;
  const columns = counts.map((count, bin) => {
    const column = element("i", "");
    column.style.height = count ? `max(2px, ${(100 * count) / Math.max(...counts)}%)` : "0";
    column.title = `${whole(count)} from ${format((top * bin) / BINS)}`;
    return column;
  });
  const ticks = ["0", format(top / 2), format(top) + (sorted.at(-1) > top ? " +" : "")];
  const summary = `median ${format(percentile(0.5))} · p90 ${format(percentile(0.9))} · max ${format(sorted.at(-1))}`;
  byId(id).append(
    element("div", "histogram", ...columns),
    element("div", "axis", ...ticks.map((tick) => element("span", "", tick))),
    element("p", "quiet", summary),
  );
}

function drawHeading() {
  document.title = byId("title").textContent = batch.name ? `${batch.name} (${batch.id})` : `Batch ${batch.id}`;
  const submitted = new Date(batch.created_at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  byId("about").textContent = `${batch.model} · ${batch.status} · submitted ${submitted} · reactq ${batch.version}`;
  const figures = {
    Questions: whole(batch.jobs),
    Answered: batch.jobs ? `${Math.floor((1000 * batch.counts.answered) / batch.jobs) / 10}%` : "–",
    "Jobs with findings": whole(jobs.filter((job) => job.findings.length).length),
    "Model calls": whole(batch.model_calls),
    Tokens: whole(batch.tokens),
    Cost: batch.cost === null ? "unknown" : `${money(batch.cost)} ${batch.currency}`,
  };
  for (const [name, value] of Object.entries(figures)) {
    byId("figures").append(element("div", "", element("dt", "", name), element("dd", "", value)));
  }
}

function drawCharts() {
  const bars = (values, more) => Array.from(tally(values), ([value, count]) => ({ value, count, ...more(value) }));
  const statuses = rowJobs.map((job) => job.status);
  drawBars("outcomes", "status", bars(statuses, (status) => ({ label: status, tone: status })), "There are no jobs.");

  const kinds = jobs.flatMap((job) => [...new Set(job.findings.map((finding) => finding.kind))]);
  const named = (kind) => ({ label: batch.finding_kinds[kind], tone: "finding" });
  drawBars("findings", "finding", bars(kinds, named), "The checks found nothing.");

  const calls = jobs.flatMap((job) => job.tools);
  const failures = tally(calls.filter(([, failed]) => failed).map(([tool]) => tool));
  const withFailures = (tool) => ({ label: tool, failed: failures.get(tool) });
  drawBars("tools", "tool", bars(calls.map(([tool]) => tool), withFailures), "No tool was called.");

  const begun = rowJobs.filter((job) => job.ms !== null);
  if (batch.cost === null) {
    byId("cost-title").replaceChildren("Tokens per job", element("span", "", "a price is unknown"));
    drawHistogram("cost", begun.map((job) => job.tokens), whole);
  } else {
    byId("cost-title").append(element("span", "", batch.currency));
    drawHistogram("cost", begun.map((job) => job.cost), money);
  }
  drawHistogram("time", begun.map((job) => job.ms), duration);
  drawHistogram("latency", jobs.flatMap((job) => job.model_ms), duration);
}

drawHeading();
drawCharts();
