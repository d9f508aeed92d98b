"use strict";
// This file reads the page's data, and holds what all parts of the page use.
// Text enters the page only through append and textContent, so it can never become markup.

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;

const byId = (id) => document.getElementById(id);
const readJson = (block) => JSON.parse(block.textContent);

const batch = readJson(byId("batch"));
const jobs = Array.from(document.querySelectorAll("script.job"), readJson);
const jobsById = new Map(jobs.map((job) => [job.id, job]));
const jobsWithRows = jobs.filter((job) => job.row !== null); // A child has no row, nor has a job that was retried.

function element(tagName, className, ...children) {
  const node = document.createElement(tagName);
  node.className = className;
  node.append(...children);
  return node;
}

function tag(className, label) {
  return element("span", `tag ${className}`, label);
}

// A job that is not in this report, such as a fork's original, gets its label without a link.
function jobLink(id, label) {
  if (!jobsById.has(id)) return label;
  const link = element("a", "", label);
  link.href = `#job-${id}`;
  return link;
}

// This makes the coloured part of a track. Its length and start are fractions of the track.
function segment(className, length, start = 0) {
  const node = element("i", className);
  node.style.width = `${100 * length}%`;
  node.style.marginLeft = `${100 * start}%`;
  return node;
}

function kindsOfFinding(job) {
  return [...new Set(job.findings.map((finding) => finding.kind))];
}

function formatCount(number) {
  return Math.round(number).toLocaleString("en");
}

function formatCost(cost) {
  if (cost === null) return "unknown";
  if (cost < 1) return cost.toLocaleString("en", { maximumSignificantDigits: 3 });
  return cost.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
}

function formatDuration(ms) {
  if (ms === null) return "";
  if (ms < SECOND) return `${Math.round(ms)} ms`;
  if (ms < MINUTE) return `${(ms / SECOND).toFixed(1)} s`;
  if (ms < HOUR) return `${(ms / MINUTE).toFixed(1)} min`;
  return `${(ms / HOUR).toFixed(1)} h`;
}
