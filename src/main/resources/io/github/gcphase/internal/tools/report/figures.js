import { el } from "./dom.js";
import { bytes, bytesPerSecond, count, duration, percent, plural } from "./format.js";
import { bucketStart, percentOf } from "./range.js";

export function figuresSection(life, range) {
  const { buckets, jvm, restarts, endMillis } = life.timeline;
  // A log with no times has totals and no buckets.
  const total = (attribute, column) => (endMillis < 0 ? life[attribute] : range.sum(column));
  const paused = total("TotalPauseMillis", "pauseMillis");
  const pauses = total("PauseCount", "pauses");
  const longest = endMillis < 0 ? life.LongestPauseMillis : range.max("longestPauseMillis");
  const safepoint = range.max("longestSafepointMillis");
  const allocated = total("TotalAllocatedBytes", "allocatedBytes");
  const stalled = total("TotalAllocationStallMillis", "stallMillis");
  const liveSet = range.max("liveSetBytes");
  const { p50Millis, p99Millis = -1, isEstimate } = range.distribution ?? {};
  const ofPauses = (millis) => (pauses === 0 ? "none" : duration(millis));

  // A bucket's bytes were allocated since the last bucket that has any.
  const measured = range.rows.filter((row) => buckets.allocatedBytes[row] >= 0);
  const previous = buckets.allocatedBytes.findLastIndex(
    (value, i) => value >= 0 && i < measured[0],
  );
  const allocating = buckets.endMillis[measured.at(-1)] - bucketStart(life, previous + 1);

  const tile = (label, value, detail) =>
    el(".card", el("dt", label), el("dd", el("b", value), el("small", detail)));
  const span = range.to - range.from;
  const tiles = el(
    "dl.tiles",
    tile(
      "Time paused",
      percent(percentOf(range, "pauseMillis")),
      paused >= 0 && `${duration(paused)}${span > 0 ? ` of ${duration(span)}` : ""}`,
    ),
    safepoint > longest
      ? tile("Longest stop", duration(safepoint), `a safepoint; GC pause: ${ofPauses(longest)}`)
      : tile("Longest pause", ofPauses(longest), pauses > 0 && `of ${plural(pauses, "pause")}`),
    tile(
      isEstimate ? "p99 pause (estimate)" : "p99 pause",
      ofPauses(p99Millis),
      p50Millis >= 0 && `median ${duration(p50Millis)}`,
    ),
    tile(
      "Collections",
      count(total("CollectionCount", "collections")),
      `${count(total("FullCollectionCount", "fullCollections"))} full`,
    ),
    tile(
      "Allocation (estimate)",
      bytesPerSecond(allocating > 0 ? (1000 * allocated) / allocating : -1),
      allocated > 0 && `${bytes(allocated)} in all`,
    ),
    tile(
      "Live set (upper bound)",
      liveSet >= 0 ? `\u2264 ${bytes(liveSet)}` : "unknown",
      liveSet >= 0 &&
        jvm.maxHeapBytes > 0 &&
        !restarts.length &&
        `\u2264 ${percent((100 * liveSet) / jvm.maxHeapBytes)} of the heap`,
    ),
    safepoint >= 0 &&
      tile(
        "Stopped outside GC",
        percent(percentOf(range, "safepointMillis")),
        `${duration(range.sum("safepointMillis"))} in safepoints`,
      ),
    stalled > 0 && tile("Allocation stalls", duration(stalled), "summed over threads"),
  );
  return el("section", { id: "figures", "aria-label": "Figures" }, tiles);
}
