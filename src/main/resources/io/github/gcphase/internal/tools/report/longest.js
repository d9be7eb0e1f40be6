import { bar, button, collapsed, collapsedTable, el, kindColor, section } from "./dom.js";
import { bytes, duration, max, words } from "./format.js";
import { isMerged } from "./range.js";

const MOST_ROWS = 20;
const FIRST_ROWS = 8;

/** A phase under this share of its collection is listed only on request. */
const LEAST_SHARE = 0.005;

/** Times are rounded, and a cycle's length may leave out gaps between its phases. */
const TIME_TOLERANCE_MILLIS = 1;

const UNNAMED = {
  longestYoungPauseMillis: ["YOUNG", "Young"],
  longestMixedPauseMillis: ["MIXED", "Mixed"],
  longestFullPauseMillis: ["FULL", "Full or degenerated"],
  longestOtherPauseMillis: ["", "In a cycle, or other"],
};

/** The timeline names its longest pauses. Of the others, each bucket has its longest and the kind. */
function longestIn({ timeline: { longestPauses, buckets } }, range) {
  const named = longestPauses.filter(
    ({ endMillis }) => range.isWhole || (endMillis >= range.from && endMillis <= range.to),
  );
  const keys = new Set(named.map((pause) => `${pause.millis} ${pause.endMillis}`));
  const least = named[MOST_ROWS - 1]?.millis ?? -1;
  const unnamed = range.rows.flatMap((row) => {
    const [millis, endMillis] = [
      buckets.longestPauseMillis[row],
      buckets.longestPauseEndMillis[row],
    ];
    if (millis <= least || keys.has(`${millis} ${endMillis}`)) return [];
    const column = Object.keys(UNNAMED).find((name) => buckets[name][row] === millis);
    const [kind, name] = UNNAMED[column];
    return { millis, endMillis, kind, name, cause: "", gcId: -1, isUnnamed: true };
  });
  return [...named, ...unnamed].sort((a, b) => b.millis - a.millis).slice(0, MOST_ROWS);
}

/** The collection that a pause is or belongs to, if its phases were kept. */
const collectionOf = ({ longestCollections }, { kind, gcId, millis, endMillis, isUnnamed }) =>
  longestCollections.find(
    (c) =>
      (isUnnamed ? c.longestPauseMillis === millis : c.kind === kind && c.gcId === gcId) &&
      endMillis <= c.endMillis &&
      endMillis - millis >= c.endMillis - c.durationMillis - TIME_TOLERANCE_MILLIS &&
      (c.phases[0].type !== "PAUSE" || c.pauseMillis === millis),
  );

/** Returns the heap before and after a pause that is a whole collection. */
function heapOf({ buckets }, pause, collection) {
  const row = buckets.longestPauseEndMillis.indexOf(pause.endMillis);
  const isAlone = row >= 0 && !isMerged(buckets, row) && pause.kind !== "SAFEPOINT";
  const [before, after] =
    collection?.phases[0].type === "PAUSE"
      ? [collection.heapBeforeBytes, collection.heapAfterBytes]
      : [buckets.heapBeforeBytes[row], isAlone ? buckets.heapAfterBytes[row] : -1];
  return after >= 0 && `${bytes(before)} \u2192 ${bytes(after)}`;
}

function describe(pause, collection, clock) {
  if (pause.kind === "SAFEPOINT") {
    const { gcMillis, timeToSafepointMillis: reach } = pause;
    return [
      gcMillis > 0 ? `GC pauses took ${duration(gcMillis)} of it. ` : "It held no GC pause. ",
      reach >= 0 && `The threads took ${duration(reach)} to stop. `,
    ];
  }
  return [
    pause.gcId >= 0 && `GC(${pause.gcId}). `,
    collection?.phases[0].type === "CONCURRENT" &&
      `Part of a ${words(collection.kind).toLowerCase()} that ended at ${clock.at(collection.endMillis, true)}. `,
    !collection &&
      "Only the 20 longest collections keep their own phases; zoom in for those of a range. ",
  ];
}

export function longestSection({ timeline }, range, clock, charts) {
  const pauses = longestIn({ timeline }, range);
  if (!pauses.length) return null;
  const entry = (pause, i) => {
    const collection = collectionOf(timeline, pause);
    // A record of the first release names a pause only among its collection's phases.
    const phase = collection?.phases.find((p) => p.type === "PAUSE" && p.millis === pause.millis);
    const name = (pause.isUnnamed && phase?.name) || pause.name;
    const cause = pause.cause || collection?.cause || "";
    const [title, detail] =
      pause.kind === "SAFEPOINT"
        ? [pause.gcMillis > 0 ? "Safepoint around a pause" : "Safepoint, no GC", name]
        : [name, name.includes(cause) ? "" : cause];
    const summary = el(
      "summary.collection",
      el("b.number", duration(pause.millis)),
      bar(pause.millis / pauses[0].millis, kindColor(pause.kind)),
      el("span", el("b.kind", title), " ", el("span.muted", detail)),
      el("span", clock.at(pause.endMillis, true)),
      el("span.number", heapOf(timeline, pause, collection)),
    );
    const show = () => charts.showSpan(pause.endMillis - pause.millis, pause.endMillis);
    const facts = el(
      "p.muted",
      describe(pause, collection, clock),
      charts && button(".link", show, "Show on the timeline"),
    );
    const details = el("details", summary, el(".tree", facts, collection && phaseTree(collection)));
    details.classList.toggle("minor", i >= FIRST_ROWS);
    details.open = i === 0 && collection?.phases.length > 1;
    return details;
  };
  const head = el(
    ".collection.head",
    ["Length", "", "Name and cause", `Ended (${clock.name})`, "Heap"].map((text, i) =>
      el(i % 4 ? "span" : "span.number", text),
    ),
  );
  const mayLackSome =
    range.max("pauses") > 1 && (pauses.length < MOST_ROWS || pauses.some((p) => p.isUnnamed));
  return section(
    "longest",
    "Longest pauses and stops",
    el(
      ".card",
      collapsed(el(".list", head, pauses.map(entry)), "shorter pause"),
      mayLackSome &&
        el("p.hint", "Where data is merged, only the longest of its pauses may be listed."),
    ),
  );
}

function phaseTree({ phases, durationMillis, kind }) {
  if (phases.length < 2) return el("p.muted", "The source has no phases for this collection.");
  const rows = phases.map((phase) => [
    el(
      "span.phase",
      { style: `margin-left:${Number(phase.level) * 1.1}em` },
      phase.name,
      phase.count > 1 && el("small", `\u00d7${phase.count}`),
      phase.type === "CONCURRENT" && el("small", "concurrent"),
    ),
    duration(phase.millis),
    bar(phase.millis / durationMillis, phase.type === "PAUSE" ? kindColor(kind) : "faint"),
    phase.workers > 0 &&
      `${phase.workers}: ${duration(phase.workerMinMillis)} to ${duration(phase.workerMaxMillis)}`,
  ]);
  // The pauses of a concurrent cycle are why it is listed, however short they are.
  const least = (phase) => LEAST_SHARE * (phase.type === "PAUSE" ? pauseMillis : durationMillis);
  const pauseMillis = max(phases.map((phase) => (phase.type === "PAUSE" ? phase.millis : -1)));
  const isMinor = (i) => phases[i].millis >= 0 && phases[i].millis < least(phases[i]);
  const hasWorkers = phases.some((phase, i) => phase.workers > 0 && !isMinor(i));
  const workers = hasWorkers ? ">Workers: fastest to slowest" : "";
  return collapsedTable(["Phase", ">Time", "", workers], rows, isMinor, "shorter phase");
}
