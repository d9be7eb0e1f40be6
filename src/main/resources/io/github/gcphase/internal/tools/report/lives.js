import { hasWallClock, makeClock } from "./clock.js";
import { badge, button, collapsedTable, el, severityClass } from "./dom.js";
import { endingText } from "./ending.js";
import { duration } from "./format.js";
import { rangeOf } from "./range.js";
import { verdictOf } from "./verdict.js";

/** More would push the verdict off the first screen. */
const LATEST_SHOWN = 5;

/** Lists the JVMs of a report, to choose from, and the files that could not be read. */
export function livesSection(lives, problems, chosen, zone, choose) {
  if (lives.length < 2 && !problems.length) return null;
  const spans = lives.map(({ timeline, ending }) => {
    if (!hasWallClock(timeline)) return null;
    const clock = makeClock(timeline, zone);
    // In a full heap only the time of the record's ending is kept up to date.
    const to = Math.max(
      clock.epoch(clock.x(Math.max(0, timeline.endMillis))),
      ending.epochMillis ?? -1,
    );
    return { from: clock.epoch(0), to, text: clock.at(0) };
  });
  const start = Math.min(...spans.flatMap((span) => span?.from ?? []));
  const end = Math.max(...spans.flatMap((span) => span?.to ?? []));
  const percent = (millis) => `${(100 * millis) / (end - start || 1)}%`;

  /** JVMs can share a record's folder, so one counts as restarted only if it ran alone. */
  function downtime(i) {
    const isRecord = (life) =>
      life?.source.kind === "RECORD" && life.source.name === lives[i].source.name;
    const [before, span] = [spans[i - 1], spans[i]];
    const isAlone = (one) =>
      spans.every((other) => other === one || !(other?.from < one.to && other.to > one.from));
    const follows = isRecord(lives[i]) && isRecord(lives[i - 1]) && before && span;
    return follows && isAlone(before) && isAlone(span) ? span.from - before.to : -1;
  }

  const rows = lives.map((life, i) => {
    const { timeline, source } = life;
    const { severity, headline } = verdictOf(life, rangeOf(life));
    const span = spans[i];
    const hasPid = timeline.jvm.pid > 0 && source.kind === "RECORD";
    const style =
      span && `margin-left:${percent(span.from - start)};width:${percent(span.to - span.from)}`;
    return [
      button(
        ".link",
        () => choose(life),
        { id: `life${i}`, "aria-current": life === chosen },
        hasPid ? `Process ${timeline.jvm.pid}` : source.name,
      ),
      [
        span?.text ?? "unknown",
        downtime(i) >= 0 && el("small", `Restart after ${duration(downtime(i))}`),
      ],
      [
        duration(span ? span.to - span.from : timeline.endMillis),
        span && el("span.track", el(`span.${severityClass(severity)}`, { style })),
      ],
      el(".judged", badge(severity), headline),
      endingText(life) || "unknown",
    ];
  });
  const headings = [`${lives.length} JVMs`, `From (${zone})`, "For", "Verdict", "End"];
  const isMinor = (i) => i < lives.length - LATEST_SHOWN && lives[i] !== chosen;
  return el(
    "section.card",
    { id: "lives", "aria-label": "JVMs" },
    lives.length > 1 && collapsedTable(headings, rows, isMinor, "more JVM"),
    problems.length > 0 &&
      el(
        "ul.notes",
        problems.map((problem) => el("li", problem)),
      ),
  );
}
