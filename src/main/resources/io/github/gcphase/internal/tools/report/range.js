import { max, sum } from "./format.js";

// The rules here are those of TimelineSlice.java, which narrows a record to --from and --to.

const TABLES = ["pausePhases", "concurrentPhases", "pauseCauses", "safepoints"];
const PERCENTILES = { p50Millis: 0.5, p90Millis: 0.9, p99Millis: 0.99, p999Millis: 0.999 };

/** The first and the last time of a report. */
export const boundsOf = ({ range, timeline }) =>
  range ? [range.fromMillis, range.toMillis] : [0, timeline.endMillis];

export const isMerged = ({ pauses, collections }, row) =>
  (pauses[row] < 0 ? collections[row] : pauses[row]) > 1;

export const bucketStart = ({ range, timeline }, row) =>
  timeline.buckets.endMillis[row - 1] ?? range?.firstBucketStartMillis ?? 0;

/**
 * Returns what a JVM did between two times of its timeline. Neither a pause nor a merged bucket is
 * split, so the result's from and to may be further apart.
 */
export function rangeOf(life, from = -Infinity, to = Infinity) {
  const { buckets } = life.timeline;
  const ends = buckets.endMillis;
  const [start, stop] = boundsOf(life);
  const isWhole = from <= start && to >= stop;
  const first = ends.filter((end) => end < from).length;
  let end = first;
  while (end < ends.length && (ends[end] <= to || activeFrom(life, end) < to)) end++;
  const range = {
    isWhole,
    isNarrowed: !isWhole || Boolean(life.range || life.source.range),
    from: Math.max(start, end > first ? Math.min(from, activeFrom(life, first)) : from),
    to: Math.min(stop, end > first ? Math.max(to, ends[end - 1]) : to),
    rows: Array.from({ length: end - first }, (_, i) => first + i),
    column: (name) => buckets[name].slice(first, end),
    max: (name) => max(range.column(name)),
    // In a range with no bucket, a figure that the JVM reports is 0.
    sum: (name) =>
      end > first || (ends.length && max(buckets[name]) < 0) ? sum(range.column(name)) : 0,
  };
  range.findings = findingsOf(life, range);
  range.totals = totalsOf(life, range);
  range.distribution =
    isWhole && !life.range ? life.timeline.pauseDistribution : distributionOf(life, range);
  return range;
}

/** A finding with episodes outside the range is told by the worst of those inside it. */
function findingsOf(life, { from, to, isWhole }) {
  const isInside = ({ sinceMillis, untilMillis, lastStopMillis }) => {
    const end = lastStopMillis >= 0 ? lastStopMillis : untilMillis;
    return isWhole || (sinceMillis <= to && (end < 0 || end >= from));
  };
  return life.source.findings
    .flatMap((finding) => {
      const episodes = finding.episodes.filter(isInside);
      if (episodes.length === finding.episodes.length) return finding;
      return episodes.length ? { ...episodes[0], episodes } : [];
    })
    .sort((a, b) => (a.severity === "INFO") - (b.severity === "INFO"));
}

/** When a bucket's first pause or collection may have begun. */
function activeFrom(life, row) {
  const { buckets } = life.timeline;
  if (isMerged(buckets, row)) return bucketStart(life, row);
  const from = buckets.endMillis[row] - Math.max(0, buckets.longestSafepointMillis[row]);
  const longest = buckets.longestPauseMillis[row];
  return longest < 0 ? from : Math.min(from, buckets.longestPauseEndMillis[row] - longest);
}

/** Sums the periods that overlap the range. A record with no periods has only its whole life's. */
function totalsOf(life, { rows, isWhole }) {
  const { timeline } = life;
  const tables = Object.fromEntries(TABLES.map((name) => [name, timeline[name]]));
  if (!timeline.periods.length) return { ...tables, groups: [], from: 0, to: timeline.endMillis };
  const all = TABLES.flatMap((table) =>
    tables[table].map(({ key, name }) => ({ table, key, name, count: 0, millis: -1 })),
  );
  const before = rows.length ? bucketStart(life, rows[0]) : Infinity;
  const last = timeline.buckets.endMillis[rows.at(-1)];
  const totals = { groups: [], from: life.range?.totalsFromMillis ?? 0 };
  totals.to = totals.from;
  for (const { endMillis, totals: indexes, counts, millis, longestMillis } of timeline.periods) {
    if (!isWhole && before > 0 && endMillis <= before) {
      totals.from = totals.to = endMillis;
    } else if (isWhole || totals.to < last || endMillis <= last) {
      totals.to = endMillis;
      indexes.forEach((index, i) => {
        const total = all[index] ?? { count: 0, millis: -1 };
        total.count += counts[i];
        total.millis = sum([total.millis, millis[i]]);
        total.longestMillis = Math.max(total.longestMillis ?? -1, longestMillis[i]);
        if (index < 0) totals.groups.push(total);
      });
    }
  }
  for (const name of TABLES) {
    totals[name] = all
      .filter((total) => total.table === name && total.count > 0 && total.millis !== 0)
      .sort((a, b) => b.millis - a.millis);
  }
  return totals;
}

/** Exact if each bucket holds one pause at most. Otherwise an estimate from the periods, or null. */
function distributionOf({ timeline }, range) {
  const isEstimate = range.max("pauses") > 1;
  const groups = isEstimate
    ? range.totals.groups
    : range
        .column("longestPauseMillis")
        .flatMap((millis) => (millis < 0 ? [] : { count: 1, millis, longestMillis: millis }));
  const count = sum(groups.map((group) => group.count));
  // The periods must hold mostly pauses of the range.
  if (count < 0 || count > 2 * range.sum("pauses")) return null;
  const { belowMillis } = timeline.pauseDistribution;
  const zeros = () => belowMillis.map(() => 0);
  const distribution = { isEstimate, belowMillis, pauses: zeros(), pauseMillis: zeros() };
  const longest = range.max("longestPauseMillis");
  let seen = 0;
  for (const group of groups.sort((a, b) => a.millis / a.count - b.millis / b.count)) {
    const row = belowMillis.findIndex((below) => group.longestMillis < below);
    distribution.pauses[row] += group.count;
    distribution.pauseMillis[row] += group.millis;
    seen += group.count;
    for (const [name, share] of Object.entries(PERCENTILES)) {
      if (seen >= share * count) {
        distribution[name] ??= Math.min(longest, group.millis / group.count);
      }
    }
  }
  return distribution;
}

/** The share of a range's time that a column of durations took, in percent, or -1. */
export function percentOf(range, name) {
  const millis = range.sum(name);
  const span = range.to - range.from;
  return millis < 0 || span <= 0 ? -1 : Math.min(100, (100 * millis) / span);
}
