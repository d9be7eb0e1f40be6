import { badge, button, collapsed, el, severityClass } from "./dom.js";
import { endedBadly, endingBlock, endingText } from "./ending.js";
import { max, percent, plural } from "./format.js";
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

/** As in TimelineFindings.java: a range that lost this much is not healthy, with or without a finding. */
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
    .split(
      /(?<=^|[ (])(-X[\w:+=.,*-]*[\w*]|jcmd \w+ [\w.]*\w(?: FILE)?|gcphase diagnose \w+ --[\w-]+ \w+)/,
    )
    .map((part, i) => (i % 2 ? el("code", part) : part));

const FIRST_EPISODES = 3;

/** Java has worded the finding, and left each of its times as a number in braces. */
const historyOf = ({ history }, clock) =>
  history.replace(/{(.*?)}/g, (_, millis) => clock.at(Number(millis)));

function findingRow(finding, isOpen, clock, charts) {
  const { severity, code, summary, suspects, advice, episodes } = finding;
  const show = (shown) =>
    charts && button(".link", () => charts.showEpisodes(shown), "Show on the timeline");
  const episodeRow = (episode, i) =>
    el(
      i < FIRST_EPISODES ? "li" : "li.minor",
      badge(episode.severity),
      ` ${historyOf(episode, clock)} `,
      show([episode]),
    );
  const row = el(
    "details.finding",
    el("summary", badge(severity), el("h3", code), el("small", historyOf(finding, clock))),
    el("p", withFlags(summary), " ", episodes.length === 1 && show(episodes)),
    suspects && el("p.suspects", el("b", "Suspect: "), suspects),
    advice && el("p.advice", el("b", "What to do: "), withFlags(advice)),
    episodes.length > 1 && [
      el("small", "Episodes, the worst first"),
      collapsed(el("ul.list", episodes.map(episodeRow)), "more episode"),
    ],
  );
  row.open = isOpen;
  return row;
}

export function verdictSection(life, range, clock, charts) {
  const { severity, headline } = verdictOf(life, range);
  const alerting = range.findings.filter((finding) => level(finding) > 0);
  const rows = range.findings.map((finding) => {
    const row = findingRow(finding, finding === alerting[0], clock, charts);
    row.classList.toggle("minor", alerting.length > 0 && level(finding) === 0);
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
    collapsed(el(".findings", rows), "minor finding"),
    isAtEnd && endingBlock(life, clock, charts),
    severity === "OK" &&
      range.isWhole &&
      life.source.diagnosis &&
      el("details.checked", el("summary", "What was checked"), el("pre", life.source.diagnosis)),
  );
}
