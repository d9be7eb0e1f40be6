import { bytes, bytesPerSecond, count, duration, max, percent } from "./format.js";
import { levels, rates } from "./rows.js";

/**
 * Says what each chart shows. A series has a style (line, dashed, area, steps or a marker's shape),
 * and gives its values for a least interval of rates. A series with no known value is left out.
 */
export function panelsOf(life, rows, clock) {
  const { buckets, jvm, restarts, pauseDistribution, liveSetTrend: trend } = life.timeline;
  const level = (label, color, style, column) =>
    max(column) >= 0 && { label, color, style, values: () => levels(rows, column) };
  const rate = (label, color, column, scale, isComplete) =>
    max(column) >= 0 && {
      label,
      color,
      style: color === "mixed" ? "dashed steps" : "area steps",
      values: (least) =>
        rates(rows, column, least, isComplete).map((value) => value && scale(value)),
    };
  const toPercent = (share) => Math.min(100, share * 100);
  const withoutZeros = (column) => column.map((value) => value || -1);
  const perSecond = (value) => value * 1000;
  const heap = [
    level("Before collection", "faint", "area", buckets.heapBeforeBytes),
    level("After collection", "young", "area", buckets.heapAfterBytes),
    level("Live set (upper bound)", "mixed", "line diamond", buckets.liveSetBytes),
  ];
  // The maximum is known only for the last JVM of a log.
  const lastStart = restarts.at(-1)?.atMillis ?? -1;
  const limit = buckets.endMillis.map((end) => (end > lastStart ? jvm.maxHeapBytes : -1));
  const isFixed = buckets.committedBytes.every((value) => value < 0 || value === jvm.maxHeapBytes);
  if (!isFixed) heap.push(level("Committed", "other", "dashed", buckets.committedBytes));
  // A limit far above the heap in use would flatten the other lines.
  if (jvm.maxHeapBytes <= 3 * max(buckets.heapBeforeBytes)) {
    heap.push(level("Maximum", "muted", "dotted", limit));
  }
  if (trend.sinceMillis >= 0) {
    heap.push({
      label: "Trend and forecast",
      color: "full",
      style: "dashed",
      trend,
      values: () => rows.map(() => undefined),
    });
  }
  const median = pauseDistribution.p50Millis;
  const isLog =
    median > 0 &&
    max([...buckets.longestPauseMillis, ...buckets.longestSafepointMillis]) > 50 * median;
  const panels = [
    {
      title: "Heap and live set",
      note: trendNote(trend, clock),
      format: bytes,
      isBinary: true,
      height: 230,
      series: heap,
    },
    {
      title: "Pauses",
      note: isLog && "logarithmic scale",
      format: duration,
      isLog,
      height: 200,
      series: [
        level("Young", "young", "circle", buckets.longestYoungPauseMillis),
        level("In a cycle, or other", "other", "diamond", buckets.longestOtherPauseMillis),
        level("Mixed", "mixed", "square", buckets.longestMixedPauseMillis),
        level("Full or degenerated", "full", "triangle", buckets.longestFullPauseMillis),
        level("Safepoint, not GC", "text", "cross", buckets.longestSafepointMillis),
      ],
    },
    {
      title: "Time paused",
      isRate: true,
      format: percent,
      series: [
        rate("Paused", "full", buckets.pauseMillis, toPercent, !life.ending.phase),
        max(buckets.longestSafepointMillis) >= 0 &&
          rate(
            "Stopped outside GC",
            "mixed",
            buckets.safepointMillis.map((millis) => Math.max(0, millis)),
            toPercent,
            true,
          ),
      ],
    },
    {
      title: "Allocation stalls",
      note: "summed over threads",
      format: duration,
      series: [level("Stalled", "full", "square", withoutZeros(buckets.stallMillis))],
    },
    {
      title: "Allocation and promotion",
      note: "estimates",
      isRate: true,
      format: bytesPerSecond,
      isBinary: true,
      series: [
        rate("Allocated", "young", buckets.allocatedBytes, perSecond),
        rate("Promoted", "mixed", buckets.promotedBytes, perSecond),
      ],
    },
    {
      title: "Humongous objects",
      format: count,
      isWhole: true,
      series:
        max(buckets.humongousRegionsBefore) > 0
          ? [
              level("Regions before", "faint", "area steps", buckets.humongousRegionsBefore),
              level("Regions after", "young", "area steps", buckets.humongousRegionsAfter),
              level("Objects", "mixed", "diamond", withoutZeros(buckets.humongousObjects)),
            ]
          : [],
    },
  ];
  return panels
    .map((panel) => ({ height: 150, ...panel, series: panel.series.filter(Boolean) }))
    .filter((panel) => panel.series.length);
}

function trendNote(trend, clock) {
  const { growthBytesPerHour, fullMillis, earliestFullMillis, latestFullMillis } = trend;
  if (growthBytesPerHour < 0) return "";
  const latest = latestFullMillis < 0 ? "or later" : `to ${clock.at(latestFullMillis)}`;
  const range = earliestFullMillis < 0 ? "" : ` (${clock.at(earliestFullMillis)} ${latest})`;
  const full =
    fullMillis > trend.latestMillis ? `, full at about ${clock.at(fullMillis)}${range}` : "";
  return `estimate: rising by ${bytes(growthBytesPerHour)} an hour${full}`;
}
