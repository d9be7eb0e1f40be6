import { bar, card, collapsedTable, el, kindColor, section, table } from "./dom.js";
import { count, duration, max, share, sum, words } from "./format.js";
import { bucketStart } from "./range.js";

const FIRST_TOTALS = 6;

/** Pause time in no phase gets a row from this share. Less can be the log's rounding. */
const LEAST_REST = 0.02;

const rootOf = (key) => key.split(".")[0];

export function breakdownSection(life, range, clock) {
  const { pausePhases, concurrentPhases, pauseCauses, safepoints, from, to } = range.totals;
  const ends = range.column("endMillis");
  const isWider = from < bucketStart(life, range.rows[0]) || to > ends.at(-1);
  const scope =
    (life.range || !range.isWhole) &&
    (life.timeline.periods.length
      ? isWider && `of ${clock.at(from)} to ${clock.at(to)}, as merged`
      : "the whole life, not the range");
  const note = (text) => [text, scope].filter(Boolean).join("; ");
  const timeOf = (list) => Math.max(0, sum(list.map((total) => total.millis)));
  const rest = timeOf(pauseCauses) - timeOf(pausePhases);
  const unknown = { key: "", name: "Not reported", count: -1, millis: rest, longestMillis: -1 };
  const phases = [...pausePhases, ...(rest > LEAST_REST * timeOf(pauseCauses) ? [unknown] : [])];
  const columns = [
    [
      totals(
        "By phase",
        scope,
        "phase",
        "Runs",
        phases.sort((a, b) => b.millis - a.millis),
      ),
      totals("By cause", scope, "cause", "Pauses", pauseCauses),
      totals("Stopped outside GC pauses", scope, "operation", "Stops", safepoints),
    ],
    [
      range.distribution &&
        distribution(range.distribution, range.distribution.isEstimate && note("estimates")),
      totals("Concurrent phases", note("not paused"), "phase", "Runs", concurrentPhases),
    ],
  ].flatMap((cards) => (cards.some(Boolean) ? el(".stack", cards) : []));
  return columns.length > 0 && section("breakdown", "Where pause time went", el(".grid", columns));
}

/** A nested phase is named "parent > phase". The parent goes below, with the kind of collection. */
function totalName(key, name) {
  const [, parent, own] = (key.includes(".") && name.match(/^(.*?) > (.*)/)) || [];
  const context = [words(rootOf(key).toUpperCase()), parent].filter(Boolean).join(" \u203a ");
  return el(".total", own ?? (name || "Not reported"), el("small", context));
}

function totals(title, note, noun, counted, list) {
  const all = sum(list.map((total) => total.millis));
  if (all <= 0) return null;
  const rows = list.map(({ key, name, count: times, millis, longestMillis }) => [
    totalName(key, name),
    el(".share", bar(millis / all, kindColor(rootOf(key))), share(millis, all)),
    duration(millis),
    count(times),
    duration(longestMillis),
  ]);
  const headings = [words(noun.toUpperCase()), ">Share", ">Total", `>${counted}`, ">Longest"];
  return card(
    title,
    note,
    collapsedTable(headings, rows, (i) => i >= FIRST_TOTALS, `more ${noun}`),
  );
}

function distribution({ belowMillis, pauses, pauseMillis, ...at }, scope) {
  if (!pauses.length) return null;
  const rows = belowMillis.map((below, i) => [
    i ? `${duration(belowMillis[i - 1])} to ${duration(below)}` : `under ${duration(below)}`,
    bar(pauses[i] / max(pauses)),
    count(pauses[i]),
    share(pauses[i], sum(pauses)),
    duration(pauseMillis[i]),
  ]);
  const percentiles = {
    Median: at.p50Millis,
    p90: at.p90Millis,
    p99: at.p99Millis,
    "p99.9": at.p999Millis,
  };
  const used = rows.slice(pauses.findIndex(Boolean), pauses.findLastIndex(Boolean) + 1);
  return card(
    "Distribution of pauses",
    scope,
    el(
      "dl.facts",
      Object.entries(percentiles).map(([name, millis]) =>
        el("", el("dt", name), el("dd", duration(millis))),
      ),
    ),
    table(["Length", "", ">Pauses", ">Share", ">Total"], used),
  );
}
