const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const STEPS = [
  [1, [1, 2, 5, 10, 20, 50, 100, 200, 500]],
  [SECOND, [1, 2, 5, 10, 15, 30]],
  [MINUTE, [1, 2, 5, 10, 15, 30]],
  [HOUR, [1, 2, 3, 6, 12]],
  [DAY, [1, 2, 7, 14, 28, 91, 364, 3640]],
].flatMap(([unit, factors]) => factors.map((factor) => factor * unit));

/** A timeline keeps no more restarts than this. */
export const MAX_RESTARTS = 64;

export const LOCAL_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

export const roundStep = (millis) => STEPS.find((step) => step >= millis) ?? millis;

/** Each JVM of a log has its own offset from the wall clock, and all of them must be known. */
export const hasWallClock = ({ startEpochMillis, restarts }) =>
  startEpochMillis >= 0 &&
  restarts.length < MAX_RESTARTS &&
  restarts.every((restart) => restart.epochMillis >= 0);

export const elapsedName = ({ startUptimeMillis, restarts }) =>
  startUptimeMillis >= 0 && !restarts.length ? "JVM uptime" : "elapsed time";

/**
 * Maps a timeline's times to the x axis, and labels that axis. The axis adds the time between two
 * JVMs. It never steps, so a step of the wall clock changes only the labels after it.
 *
 * @param zone "UTC", an offset such as "UTC+02:00", the browser's zone, or "" for the time since the start
 */
export function makeClock(timeline, zone) {
  const parts = partsOf(timeline);
  const partAt = (x) => parts.findLast((part) => part.x <= x) ?? parts[0];
  const epoch = (x) => partAt(x).epochMillis + x - partAt(x).x;
  const labels = zone && hasWallClock(timeline) ? wallLabels(epoch, zone) : elapsedLabels(timeline);
  const x = (millis) => {
    const part = parts.findLast(({ atMillis }) => atMillis < millis) ?? parts[0];
    return part.x + millis - part.atMillis;
  };
  return {
    ...labels,
    x,
    epoch,
    restartXs: parts.filter((part) => part.isRestart).map((part) => part.x),
    steps: parts.filter((part) => !part.isRestart && Math.abs(part.step) >= SECOND),
    millis(at) {
      const part = partAt(at);
      const next = parts[parts.indexOf(part) + 1];
      return Math.min(part.atMillis + at - part.x, next?.atMillis ?? Infinity);
    },
    at: (millis, exact) => (millis < 0 ? "unknown" : labels.text(x(millis), exact)),
    ticks(from, to, step) {
      const up = (at) => Math.ceil((at + labels.offset(at)) / step) * step - labels.offset(at);
      const ticks = [];
      // Rounded up twice, because the offset may change in between.
      for (let at = up(up(from)); at <= to; at = up(up(at + step / 2))) ticks.push(at);
      return ticks;
    },
  };
}

/** Divides the timeline at each restart and each step of the wall clock. */
function partsOf(timeline) {
  const restarts = timeline.restarts.map((restart) => ({ ...restart, isRestart: true }));
  const isWall = hasWallClock(timeline);
  const changes = [...restarts, ...(isWall ? timeline.clockSteps : [])];
  const parts = [{ atMillis: 0, x: 0, epochMillis: timeline.startEpochMillis }];
  for (const change of changes.sort((a, b) => a.atMillis - b.atMillis)) {
    const last = parts.at(-1);
    const ran = change.atMillis - last.atMillis;
    const step = isWall ? change.epochMillis - last.epochMillis - ran : 0;
    parts.push({ ...change, step, x: last.x + ran + (change.isRestart ? Math.max(0, step) : 0) });
  }
  return parts;
}

function wallLabels(epoch, zone) {
  const fixed = -Date.parse(`1970-01-01T00:00${zone.slice(3) || "Z"}`);
  const local = (time) =>
    time + (zone.startsWith("UTC") ? fixed : -new Date(time).getTimezoneOffset() * MINUTE);
  const iso = (x) => new Date(Math.round(local(epoch(x)))).toISOString().replace("T", " ");
  return {
    name: zone,
    offset: (x) => Math.round(local(epoch(x)) - x),
    text: (x, exact) => iso(x).slice(0, exact ? 23 : 19),
    tick: (x, step) =>
      step >= DAY || (step >= MINUTE && iso(x).includes(" 00:00"))
        ? iso(x).slice(0, 10)
        : iso(x).slice(11, step < SECOND ? 23 : step < MINUTE ? 19 : 16),
  };
}

function elapsedLabels(timeline) {
  const name = elapsedName(timeline);
  const start = name === "JVM uptime" ? Math.round(timeline.startUptimeMillis) : 0;
  const text = (x, exact) => {
    const at = start + x;
    if (at < 10 * MINUTE) return `${Number((at / SECOND).toFixed(3))} s`;
    const time = new Date(Math.round(at)).toISOString().slice(11, exact ? 23 : 19);
    return at < DAY ? time : `${Math.floor(at / DAY)} d ${time}`;
  };
  return {
    name,
    offset: () => start,
    text,
    tick: (x, step) => (step >= DAY ? `${(start + x) / DAY} d` : text(x, step < SECOND)),
  };
}
