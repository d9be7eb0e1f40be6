import { boundsOf, bucketStart, isMerged } from "./range.js";

/**
 * Lays a timeline's buckets out as the rows that all charts share. Each JVM has a row for its start
 * and one for each bucket, and a gap row parts it from the next. uPlot joins a line across undefined,
 * and breaks it at null. A row's values are drawn at x, and its rates up to endX.
 */
export function makeRows(life, clock) {
  const { buckets, restarts } = life.timeline;
  const from = bucketStart(life, 0);
  const rows = [];
  const add = (x, endX, row) => {
    const startX = rows.at(-1)?.endX ?? x;
    rows.push({ x: Math.max(x, startX), startX, endX: Math.max(endX, startX), ...row });
  };
  add(clock.x(from), clock.x(from), { isStart: true, end: from });
  let next = restarts.filter((restart) => restart.atMillis < from).length;
  buckets.endMillis.forEach((end, bucket) => {
    for (; restarts[next]?.atMillis < end; next++) {
      const x = clock.restartXs[next];
      add(x, x, { isGap: true });
      add(x, x, { isStart: true, end: restarts[next].atMillis });
    }
    // A merged bucket is drawn where its longest pause was.
    const longest = buckets.longestPauseEndMillis[bucket];
    const row = { bucket, end, isMerged: isMerged(buckets, bucket) };
    add(clock.x(longest >= 0 ? longest : end), clock.x(end), row);
  });
  const last = Math.max(boundsOf(life)[1], from + 1);
  add(clock.x(last), clock.x(last), { end: last });
  return rows;
}

export const levels = (rows, column) =>
  rows.map(({ isGap, bucket }) =>
    isGap ? null : column[bucket] >= 0 ? column[bucket] : undefined,
  );

/**
 * Keeps only the highest value in each interval of this width. Some buckets are finer than others,
 * and their low values would otherwise look like a change in the JVM.
 */
export function thinned(rows, values, width) {
  const cell = (row) => Math.floor(rows[row]?.x / width);
  const kept = [...values];
  let highest = -1;
  values.forEach((value, row) => {
    if (value === null) highest = -1;
    if (typeof value !== "number") return;
    const isHighest = cell(row) !== cell(highest) || value > values[highest];
    if (cell(row) === cell(highest)) kept[isHighest ? highest : row] = undefined;
    if (isHighest) highest = row;
  });
  return kept;
}

/**
 * Returns a column's amount for each millisecond. Neighbouring buckets are summed until they cover
 * leastMillis: two pauses in a row would otherwise read as 100% paused, however short they were.
 *
 * @param isComplete whether the column is known to be 0 after the last bucket
 */
export function rates(rows, column, leastMillis, isComplete) {
  const groups = [];
  let open;
  rows.forEach((row, i) => {
    if (row.isStart) open = { first: i, start: row.end, amount: 0 };
    const amount = isComplete && i === rows.length - 1 ? 0 : column[row.bucket];
    if (!(amount >= 0)) return;
    // The time after the last collection has no pause, and must not take a share of earlier ones.
    const isIdle = row.bucket === undefined && row.end - open.end >= leastMillis && open.before;
    if (isIdle || open.end - open.start >= leastMillis) {
      open = { first: open.last + 1, start: open.end, amount: 0, before: open };
    }
    if (groups.at(-1) !== open) groups.push(open);
    Object.assign(open, { last: i, end: row.end, amount: open.amount + amount });
  });
  const values = rows.map((row) => (row.isGap ? null : undefined));
  for (const group of groups) {
    // The last group of a JVM may be too short, and then joins the one before it.
    const joined = group.end - group.start < leastMillis ? group.before : undefined;
    const { first, start } = joined ?? group;
    const amount = group.amount + (joined?.amount ?? 0);
    if (group.end > start) values.fill(amount / (group.end - start), first, group.last + 1);
  }
  return values;
}
