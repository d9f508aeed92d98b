"use strict";
// The data, and what all parts of the page use. Text enters the page only through append and textContent.

const byId = (id) => document.getElementById(id);
const read = (block) => JSON.parse(block.textContent);
const batch = read(byId("batch"));
const jobs = Array.from(document.querySelectorAll("script.job"), read);
const jobsById = new Map(jobs.map((job) => [job.id, job]));
const rowJobs = jobs.filter((job) => job.row !== null); // not children, nor jobs that a retry has replaced

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function jobLink(id, label) {
  return jobsById.has(id) ? Object.assign(element("a", "", label), { href: `#job-${id}` }) : label;
}

// A stretch of a track, with its start and length as fractions.
function stretch(className, length, start = 0) {
  const made = element("i", className);
  Object.assign(made.style, { width: `${100 * length}%`, marginLeft: `${100 * start}%` });
  return made;
}

function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return new Map([...counts].sort((a, b) => b[1] - a[1]));
}

const whole = (number) => Math.round(number).toLocaleString("en");

function money(cost) {
  if (cost === null) return "unknown";
  const digits = cost >= 1 ? { minimumFractionDigits: 2, maximumFractionDigits: 2 } : { maximumSignificantDigits: 3 };
  return cost.toLocaleString("en", digits);
}

function duration(ms) {
  if (ms === null) return "";
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60e3) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 3600e3 ? `${(ms / 60e3).toFixed(1)} min` : `${(ms / 3600e3).toFixed(1)} h`;
}
