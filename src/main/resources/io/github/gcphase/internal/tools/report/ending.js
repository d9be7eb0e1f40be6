import { button, el } from "./dom.js";
import { bytes, count, duration, percent, plural } from "./format.js";
import { percentOf, rangeOf } from "./range.js";

const ENDINGS = {
  RUNNING: "Still running",
  EXIT: "Exited in an orderly way",
  FULL_HEAP: "Ended with a full heap",
  NO_WARNING: "Ended with no warning: killed or crashed",
  MONITOR_STOPPED: "Monitoring was stopped, and the JVM ran on",
};
const EXITS = {
  ORDERLY: "It then exited in an orderly way.",
  ABRUPT: "No shutdown hook ran: it was killed, crashed, or exited on an OutOfMemoryError.",
};

/** What led to the end is told of this time, or of the last tenth of a shorter life. */
const LAST_MILLIS = 60_000;

/** A record is written more often than this while something changes. */
const RECORD_DELAY_MILLIS = 5000;

/** A report of a range that stops before the JVM's end is not judged by that end. */
export const endedBadly = ({ ending, range, timeline }) =>
  ["FULL_HEAP", "NO_WARNING"].includes(ending.kind) && !(range?.toMillis < timeline.endMillis);

export const endingText = ({ ending, source }) =>
  ENDINGS[ending.kind] ?? (source.hasEnded ? "Ended" : "");

/** Says how a JVM ended and what led there, or that a record stops before its JVM did. */
export function endingBlock(life, clock, charts) {
  const { ending, timeline, source } = life;
  const isFull = ending.kind === "FULL_HEAP";
  const end = clock.x(timeline.endMillis);
  const isDated = source.kind === "RECORD" && ending.epochMillis >= 0;
  const unrecorded = isDated ? ending.epochMillis - clock.epoch(end) : 0;
  if (!endedBadly(life) && !ending.phase && unrecorded <= RECORD_DELAY_MILLIS) return null;
  const cause = ending.cause ? ` (${ending.cause})` : "";
  const lasted = ending.pauseMillis >= 0 ? ` that had lasted ${duration(ending.pauseMillis)}` : "";
  const whyUnrecorded = isFull
    ? "the full heap left no room to record them"
    : "no collection followed, or the record could not be written";
  const how = [
    endingText(life) && `${endingText(life)}.`,
    isDated && `Last seen at ${clock.text(end + unrecorded)}.`,
    isFull &&
      (EXITS[ending.exit] ?? "The record does not say whether it then exited or was killed."),
    ending.phase && `It was inside a pause${lasted}: ${ending.phase}${cause}.`,
    ending.kind === "NO_WARNING" &&
      !source.hasEnded &&
      "A record that was copied while its JVM ran reads the same.",
    unrecorded > RECORD_DELAY_MILLIS &&
      `The figures stop ${duration(unrecorded)} earlier: ${whyUnrecorded}.`,
  ];
  const last = rangeOf(life, timeline.endMillis - Math.min(LAST_MILLIS, timeline.endMillis / 10));
  const led = endedBadly(life) ? whatLedThere(life, last, clock) : [];
  const paragraph = (title, sentences, ...more) =>
    sentences.some(Boolean) && el("p", el("b", title), sentences.filter(Boolean).join(" "), more);
  const show = () => charts.showSpan(last.from, last.to);
  return el(
    ".ending",
    paragraph("How it ended: ", how),
    paragraph("Before that: ", led, " ", charts && button(".link", show, "Show on the timeline")),
  );
}

function whatLedThere(life, last, clock) {
  const { findings, jvm, endMillis } = life.timeline;
  const [firstAlert] = findings
    .filter((finding) => finding.severity !== "INFO" && finding.untilMillis < 0)
    .toSorted((a, b) => a.sinceMillis - b.sinceMillis);
  // Not the very last, which may follow the death of the thread that filled the heap.
  const left = last.max("heapAfterBytes");
  const paused = percentOf(last, "pauseMillis");
  return [
    firstAlert?.sinceMillis >= 0 &&
      `${firstAlert.code} began at ${clock.at(firstAlert.sinceMillis)}, ${duration(endMillis - firstAlert.sinceMillis)} before the figures end, and never cleared.`,
    paused >= 0 &&
      `In the last ${duration(last.to - last.from)}, pauses took ${percent(paused)} of the time, in ${plural(last.sum("collections"), "collection")} (${count(last.sum("fullCollections"))} full).`,
    left >= 0 &&
      `Collections then left up to ${bytes(left)}${jvm.maxHeapBytes > 0 ? ` of ${bytes(jvm.maxHeapBytes)}` : ""} in use.`,
    life.ending.kind === "NO_WARNING" &&
      !firstAlert &&
      "No alert stood, so look for an hs_err file, or for a kill by the kernel or the container.",
  ];
}
