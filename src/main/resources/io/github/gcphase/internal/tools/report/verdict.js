import { badge, button, collapsed, el, severityClass } from "./dom.js";
import { endedBadly, endingBlock, endingText } from "./ending.js";
import { duration, max, percent, plural, sum } from "./format.js";
import { percentOf } from "./range.js";

const SEVERITIES = ["INFO", "WARNING", "CRITICAL"];
const level = (finding) => SEVERITIES.indexOf(finding.severity);

const HEADLINES = {
  LIVE_SET_GROWING: "The live set keeps growing",
  HEAP_TOO_SMALL: "The heap is too small for the live set",
  OUT_OF_MEMORY: "Allocations failed for lack of memory",
  HUMONGOUS_CHURN: "Humongous allocations drive the collector",
  EVACUATION_FAILURE: "Collections had no room to copy survivors to",
  ALLOCATION_STALL: "The collector cannot keep up with allocation",
  GC_OVERHEAD: "Much of the time goes to GC pauses",
  METASPACE_PRESSURE: "Class metadata is filling its space",
  DIRECT_MEMORY_PRESSURE: "Direct buffers are near their limit",
  CODE_CACHE_PRESSURE: "The code cache is too small",
  EXPLICIT_GC: "Explicit collections cost pause time",
  CPU_STARVED: "GC threads did not get the CPU",
  KERNEL_TIME: "Pauses are spent in the kernel",
  SLOW_SAFEPOINT: "Threads are slow to reach a safepoint",
  LONG_VM_OPERATION: "A VM operation other than GC stopped the application",
  REFERENCE_PROCESSING: "Reference processing dominates pauses",
  LONG_PAUSE: "Pauses are over the threshold",
};

/** As in TimelineSlice.java: a range that lost this much is not healthy, with or without a finding. */
const HARMFUL_PERCENT = 10;
const HARMFUL_MILLIS = 1000;

/** Returns the severity of a range of a JVM, and a headline for it. */
export function verdictOf(life, range) {
  const result = (severity, headline) => ({ severity, headline });
  const top = range.findings.find((finding) => level(finding) > 0);
  if (top)
    return result(SEVERITIES[max(range.findings.map(level))], HEADLINES[top.code] ?? top.code);
  const died = endedBadly(life) && range.to >= life.timeline.endMillis;
  if (died && life.ending.kind === "FULL_HEAP")
    return result("CRITICAL", "The JVM ended with a full heap");
  const paused = percentOf(range, "pauseMillis");
  if (paused >= HARMFUL_PERCENT && range.sum("pauseMillis") >= HARMFUL_MILLIS) {
    return range.isWhole
      ? result("INFO", `No warning, though pauses took ${percent(paused)} of the time`)
      : result("WARNING", `Pauses took ${percent(paused)} of this range`);
  }
  if (life.timeline.endMillis < 0 || (range.rows.length && paused < 0))
    return result("INFO", "No finding, but the source lacks times that most checks need");
  if (!range.rows.length) return result("INFO", "No collection to judge by");
  if (died) return result("INFO", "No GC problem was found before the JVM ended");
  return result("OK", `The JVM was healthy${range.isNarrowed ? " in this range" : ""}`);
}

/** Whether a JVM is the one to look at first. */
export const needsAttention = (life) =>
  endedBadly(life) || life.timeline.findings.some((finding) => level(finding) > 0);

/** Sets flags and commands as code, which also keeps each on one line. */
const withFlags = (text) =>
  text
    .split(/(?<=^|[ (])(-X[\w:+=.,*-]*[\w*]|jcmd \w+ [\w.]*\w(?: FILE)?)/)
    .map((part, i) => (i % 2 ? el("code", part) : part));

/** Says when the episodes of one code began, alerted and ended, and what they cost. */
function history(episodes, clock) {
  const first = (name) => Math.min(...episodes.map((e) => e[name]).filter((time) => time >= 0));
  const [since, raised] = [first("sinceMillis"), first("raisedMillis")];
  const untils = episodes.map((episode) => episode.untilMillis);
  const lost = sum(episodes.map((episode) => episode.lostMillis));
  return [
    since < Infinity &&
      `From ${clock.at(since)} to ${untils.includes(-1) ? "the end" : clock.at(max(untils))}`,
    raised < Infinity && raised >= since + 1000 && `first alerted at ${clock.at(raised)}`,
    episodes.length > 1 && plural(episodes.length, "episode"),
    lost > 0 && `${duration(lost)} lost`,
  ]
    .filter(Boolean)
    .join(", ");
}

/** One code, in the words of its worst episode. */
function findingRow(episodes, isOpen, clock, charts) {
  const [worst] = episodes.toSorted((a, b) => level(b) - level(a) || b.lostMillis - a.lostMillis);
  const suspects = worst.suspects || episodes.find((episode) => episode.suspects)?.suspects;
  const row = el(
    "details.finding",
    el(
      "summary",
      badge(worst.severity),
      el("h3", worst.code),
      el("small", history(episodes, clock)),
    ),
    el(
      "p",
      episodes.length > 1 && "The worst episode: ",
      withFlags(worst.summary),
      " ",
      charts && button(".link", () => charts.showEpisodes([worst]), "Show on the timeline"),
    ),
    suspects && el("p.suspects", el("b", "Suspect: "), suspects),
    worst.advice && el("p.advice", el("b", "What to do: "), withFlags(worst.advice)),
  );
  row.open = isOpen || document.documentElement.classList.contains("printing");
  return row;
}

export function verdictSection(life, range, clock, charts) {
  const { severity, headline } = verdictOf(life, range);
  const codes = [...new Set(range.findings.map((finding) => finding.code))];
  const byCode = codes.map((code) => range.findings.filter((finding) => finding.code === code));
  const alerting = byCode.filter((episodes) => max(episodes.map(level)) > 0);
  const rows = byCode.map((episodes) => {
    const row = findingRow(episodes, episodes === alerting[0], clock, charts);
    row.classList.toggle("minor", alerting.length > 0 && !alerting.includes(episodes));
    return row;
  });
  const isAtEnd = range.to >= life.timeline.endMillis;
  const isPartial = (f) =>
    f.sinceMillis < range.from || !(f.untilMillis >= 0 && f.untilMillis <= range.to);
  const sentences = [
    severity === "OK" && `No warning in ${plural(range.sum("collections"), "collection")}.`,
    alerting.length > 1 && `${alerting.length} findings, each cause before its symptoms.`,
    (life.range || !range.isWhole) &&
      range.findings.some(isPartial) &&
      "A finding's own figures include its time outside this range.",
    isAtEnd && !endedBadly(life) && endingText(life) && `${endingText(life)}.`,
    life.source.isIncomplete && "The source is incomplete: see the end of this page.",
  ];
  return el(
    `section.card.verdict.${severityClass(severity)}`,
    { id: "verdict" },
    el(
      ".headline",
      badge(severity),
      el("h2", headline),
      el("p", sentences.filter(Boolean).join(" ")),
    ),
    collapsed(el("", rows), "minor finding"),
    isAtEnd && endingBlock(life, clock, charts),
    severity === "OK" &&
      range.isWhole &&
      life.source.diagnosis &&
      el("details.checked", el("summary", "What was checked"), el("pre", life.source.diagnosis)),
  );
}
