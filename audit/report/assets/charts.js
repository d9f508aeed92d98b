// This file draws the heading, the figures and the charts.

const BINS = 28; // This many columns fit a card, and are still wide enough to point at.
const AXIS_PERCENTILE = 0.99; // The last bin takes all above this, so that one outlier cannot flatten a histogram.

// This gives a map from each value to its count, with the commonest first.
function countValues(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return new Map([...counts].sort(([, one], [, other]) => other - one));
}

// `describe` gives the label of a value's bar, and may give its className and how many of its count failed.
// Each value also becomes a choice in a filter of the table, and a click on its bar makes that choice.
function drawBars({ chartId, filterId, values, describe, whenEmpty }) {
  const counts = countValues(values);
  const most = Math.max(...counts.values());
  for (const [value, count] of counts) {
    const { label, className = "", failed = 0 } = describe(value);
    const track = element("span", "track");
    if (count > failed) track.append(segment("", (count - failed) / most));
    if (failed) track.append(segment("failed", failed / most));
    const bar = element("button", `bar ${className}`);
    bar.append(element("span", "", label), track, element("span", "number", formatCount(count)));
    bar.title = failed ? `${label}: ${formatCount(failed)} failed` : label;
    bar.onclick = () => showOnly(filterId, value);
    byId(chartId).append(bar);
    byId(filterId).append(new Option(label, value));
  }
  if (!counts.size) byId(chartId).append(element("p", "quiet", whenEmpty));
}

function countIntoBins(values, axisEnd) {
  const counts = Array(BINS).fill(0);
  for (const value of values) {
    const bin = axisEnd ? Math.floor((BINS * value) / axisEnd) : 0;
    counts[Math.min(bin, BINS - 1)] += 1;
  }
  return counts;
}

function drawHistogram(chartId, values, format) {
  const sorted = Float64Array.from(values.filter((value) => value !== null)).sort();
  if (!sorted.length) {
    byId(chartId).append(element("p", "quiet", "Nothing is recorded."));
    return;
  }
  const percentile = (share) => sorted[Math.ceil(share * sorted.length) - 1];
  const largest = sorted.at(-1);
  const axisEnd = percentile(AXIS_PERCENTILE);
  const counts = countIntoBins(sorted, axisEnd);
  const most = Math.max(...counts);
  const columns = counts.map((count, bin) => {
    const column = element("i", "");
    column.style.height = count ? `max(2px, ${(100 * count) / most}%)` : "0";
    column.title = `${formatCount(count)} from ${format((axisEnd * bin) / BINS)}`;
    return column;
  });
  const lastTick = largest > axisEnd ? `${format(axisEnd)} +` : format(axisEnd);
  const ticks = ["0", format(axisEnd / 2), lastTick].map((tick) => element("span", "", tick));
  const summary = `median ${format(percentile(0.5))} · p90 ${format(percentile(0.9))} · max ${format(largest)}`;
  byId(chartId).append(
    element("div", "histogram", ...columns),
    element("div", "axis", ...ticks),
    element("p", "quiet", summary),
  );
}

// The share is rounded down, so that 100% means every question.
function answeredShare() {
  if (!batch.jobs) return "–";
  const perThousand = Math.floor((1000 * batch.counts.answered) / batch.jobs);
  return `${perThousand / 10}%`;
}

function drawHeading() {
  const title = batch.name ? `${batch.name} (${batch.id})` : `Batch ${batch.id}`;
  document.title = title;
  byId("title").textContent = title;
  const submitted = new Date(batch.created_at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  byId("about").textContent = `${batch.model} · ${batch.status} · submitted ${submitted} · reactq ${batch.version}`;
}

function drawFigures() {
  const figures = {
    Questions: formatCount(batch.jobs),
    Answered: answeredShare(),
    "Jobs with findings": formatCount(jobs.filter((job) => job.findings.length).length),
    "Model calls": formatCount(batch.model_calls),
    Tokens: formatCount(batch.tokens),
    Cost: batch.cost === null ? "unknown" : `${formatCost(batch.cost)} ${batch.currency}`,
  };
  for (const [name, value] of Object.entries(figures)) {
    byId("figures").append(element("div", "", element("dt", "", name), element("dd", "", value)));
  }
}

function drawBarCharts() {
  drawBars({
    chartId: "outcomes",
    filterId: "status",
    values: jobsWithRows.map((job) => job.status),
    describe: (status) => ({ label: status, className: status }),
    whenEmpty: "There are no jobs.",
  });
  drawBars({
    chartId: "findings",
    filterId: "finding",
    values: jobs.flatMap(kindsOfFinding),
    describe: (kind) => ({ label: batch.finding_kinds[kind], className: "finding" }),
    whenEmpty: "The checks found nothing.",
  });
  const calls = jobs.flatMap((job) => job.tools); // Each is a tool's name, and whether the call failed.
  const failures = countValues(calls.filter(([, failed]) => failed).map(([tool]) => tool));
  drawBars({
    chartId: "tools",
    filterId: "tool",
    values: calls.map(([tool]) => tool),
    describe: (tool) => ({ label: tool, failed: failures.get(tool) }),
    whenEmpty: "No tool was called.",
  });
}

function drawHistograms() {
  const begun = jobsWithRows.filter((job) => job.ms !== null);
  if (batch.cost === null) {
    byId("cost-title").replaceChildren("Tokens per job", element("span", "", "a price is unknown"));
    drawHistogram("cost", begun.map((job) => job.tokens), formatCount);
  } else {
    byId("cost-title").append(element("span", "", batch.currency));
    drawHistogram("cost", begun.map((job) => job.cost), formatCost);
  }
  drawHistogram("time", begun.map((job) => job.ms), formatDuration);
  drawHistogram("latency", jobs.flatMap((job) => job.model_ms), formatDuration);
}

drawHeading();
drawFigures();
drawBarCharts();
drawHistograms();
