import { roundStep } from "./clock.js";
import { button, el, section, severityClass } from "./dom.js";
import { duration } from "./format.js";
import { panelsOf } from "./panels.js";
import { makePlot, PLOT_LEFT, PLOT_RIGHT } from "./plot.js";
import { boundsOf } from "./range.js";
import { makeRows } from "./rows.js";

/** A rate is drawn in at most this many steps across a chart. */
const RATE_STEPS = 150;

const NARROWEST_MILLIS = 5;

/**
 * Makes the charts of one JVM, which share their zoom and their cursor.
 *
 * @param shown the range to show at first, on the x axis, or null for all
 * @param onZoom is given the new range, likewise
 */
export function makeCharts(life, clock, shown, onZoom) {
  const { buckets, liveSetTrend } = life.timeline;
  const findings = life.source.findings.flatMap((finding) => finding.episodes);
  const rows = makeRows(life, clock);
  const [start, last] = boundsOf(life).map(clock.x);
  // The axis goes on to a forecast that is near, but not so far that the past is hard to read.
  const ahead = life.range ? 0 : clock.x(liveSetTrend.fullMillis) - last;
  const isNear = liveSetTrend.fullMillis >= 0 && ahead > 0 && ahead <= (last - start) / 2;
  const end = Math.max(start + 1, last) + (isNear ? ahead + (last - start) / 25 : 0);
  const spanOf = (finding) => ({
    from: clock.x(Math.max(0, finding.sinceMillis)),
    to: finding.untilMillis < 0 ? last : clock.x(finding.untilMillis),
    color: severityClass(finding.severity),
  });
  const alerts = findings.filter((finding) => finding.severity !== "INFO");
  const view = {
    rows,
    clock,
    last,
    zoom,
    marks: alerts.filter((finding) => finding.code === alerts[0].code).map(spanOf),
    keyboardRow: -1,
    bucketValue: (column, row) => buckets[column][rows[row].bucket],
  };
  const plots = panelsOf(life, rows, clock).map((panel) => makePlot(panel, view));
  const rangeText = el("output", { id: "range" });
  const widened = el("small", { id: "widened" });
  const spoken = el(".spoken", { "aria-live": "polite" });
  const lanes = el(".lanes", { style: `margin:0 ${PLOT_RIGHT}px 0 ${PLOT_LEFT}px` });
  const area = el(
    ".charts",
    { tabindex: 0, role: "application", "aria-label": "Charts", "aria-describedby": "keys" },
    plots.map((plot) => plot.node),
  );
  area.addEventListener("pointermove", () => {
    view.keyboardRow = -1;
  });

  function setView(from, to) {
    const width = Math.min(end - start, Math.max(NARROWEST_MILLIS, to - from));
    view.from = Math.max(start, Math.min(from, end - width));
    view.to = width < end - start ? view.from + width : end;
  }
  setView(...(shown ?? [start, end]));
  const shownNow = () => (view.from > start || view.to < end ? [view.from, view.to] : null);

  /** While fingers still move, only the charts follow. */
  function zoom(from, to, isMoving) {
    setView(from, to);
    draw();
    if (!isMoving) onZoom(shownNow());
  }

  function scale(factor) {
    const x = rows[view.keyboardRow]?.x;
    const centre = x >= view.from && x <= view.to ? x : (view.from + view.to) / 2;
    zoom(centre - (centre - view.from) * factor, centre + (view.to - centre) * factor);
  }

  const pan = (share) => {
    const by = share * (view.to - view.from);
    zoom(view.from + by, view.to + by);
  };

  function point(step) {
    const visible = rows.flatMap(({ x, bucket }, i) =>
      bucket >= 0 && x >= view.from && x <= view.to ? [i] : [],
    );
    if (!visible.length) return;
    view.keyboardRow =
      visible[Math.max(0, Math.min(visible.length - 1, visible.indexOf(view.keyboardRow) + step))];
    const readings = plots.flatMap((plot) => plot.pointAt(view.keyboardRow));
    spoken.textContent = [clock.text(rows[view.keyboardRow].x, true), ...readings].join(", ");
  }

  /** Zooming works anywhere. The keys that otherwise scroll the page need the focus on the charts. */
  function onKey(event) {
    const move = (step) => (event.shiftKey ? pan(step / 4) : point(step));
    const action = {
      "+": () => scale(0.5),
      "=": () => scale(0.5),
      "-": () => scale(2),
      0: () => zoom(start, end),
      ...((event.shiftKey || area.contains(event.target)) && {
        ArrowLeft: () => move(-1),
        ArrowRight: () => move(1),
        Home: () => point(-Infinity),
        End: () => point(Infinity),
      }),
    }[event.key];
    if (action && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      action();
    }
  }

  function show(marks, margin) {
    view.marks = marks;
    const from = Math.min(...marks.map((mark) => mark.from)) - margin;
    const to = Math.max(...marks.map((mark) => mark.to)) + margin;
    zoom(Math.max(start, from), Math.min(end, to));
    node.scrollIntoView();
    area.focus({ preventScroll: true });
  }

  function showEpisodes(episodes) {
    const spans = episodes.map(spanOf);
    const longest = Math.max(...spans.map((span) => span.to - span.from));
    show(spans, Math.max(longest / 4, Math.min(60_000, (end - start) / 50)));
  }

  function drawLanes() {
    const left = (x) => (100 * Math.max(0, x - view.from)) / (view.to - view.from);
    const isShown = (from, to) => to >= view.from && from <= view.to;
    const place = (from, to) =>
      `left:${left(from)}%;width:${left(Math.min(to, view.to)) - left(from)}%`;
    const episode = (finding) => {
      const { from, to, color } = spanOf(finding);
      const title = `${finding.severity} ${finding.code}, ${clock.text(from)} to ${clock.text(to)}`;
      const attributes = { style: place(from, to), title, "aria-label": title };
      return (
        isShown(from, to) && button(`.span.${color}`, () => showEpisodes([finding]), attributes)
      );
    };
    const lane = (name, markers) =>
      markers.some(Boolean) && el(".lane", el("small", name), el("", markers));
    const instant = (x, title) =>
      isShown(x, x) && el("i.instant", { style: `left:${left(x)}%`, title });
    const step = ({ x, step }) =>
      instant(
        x,
        `${duration(Math.abs(step))} ${step < 0 ? "back" : "forward"}, to ${clock.text(x)}`,
      );
    const merged = [];
    for (const row of rows.filter((row) => row.isMerged && isShown(row.startX, row.endX))) {
      if (merged.at(-1)?.to === row.startX) merged.at(-1).to = row.endX;
      else merged.push({ from: row.startX, to: row.endX });
    }
    const codes = [...new Set(findings.map((finding) => finding.code))];
    const all = [
      ...codes.map((code) => lane(code, findings.filter((f) => f.code === code).map(episode))),
      lane(
        "JVM restart",
        clock.restartXs.map((x) => instant(x, clock.text(x))),
      ),
      lane("Wall clock set", clock.steps.map(step)),
      lane(
        "Merged: a point is the highest of several pauses",
        merged.map(({ from, to }) => el("i.merged", { style: place(from, to) })),
      ),
    ];
    lanes.replaceChildren(...all.filter(Boolean));
  }

  function draw() {
    drawLanes();
    for (const plot of plots) plot.draw(roundStep((view.to - view.from) / RATE_STEPS));
  }

  /** Names the range, and the wider one that its figures cover, if that is noticeably wider. */
  function describe(range) {
    const [from, to] = [view.from, view.from < last ? Math.min(view.to, last) : view.to];
    const time = (x) => clock.text(x, to - from < 10_000);
    rangeText.textContent = `${time(from)} to ${time(to)} (${clock.name}), ${duration(to - from)}`;
    const [first, final] = [range.from, range.to].map(clock.x);
    widened.textContent =
      final - first > 1.02 * (to - from)
        ? `The figures cover ${time(first)} to ${time(final)}, since pauses and merged data cannot be split.`
        : "";
    toolbar.classList.toggle("zoomed", !range.isWhole);
  }

  const tool = (text, label, action) =>
    button("", action, { title: label, "aria-label": label }, text);
  const toolbar = el(
    ".toolbar",
    el("", rangeText, widened),
    el(
      ".buttons",
      tool("\u2190", "Earlier", () => pan(-0.5)),
      tool("\u2192", "Later", () => pan(0.5)),
      tool("+", "Zoom in", () => scale(0.5)),
      tool("\u2212", "Zoom out", () => scale(2)),
      tool("Show all", "Show all", () => zoom(start, end)),
    ),
  );
  const hint = el(
    "p.hint",
    { id: "keys" },
    "Drag or pinch to zoom: the whole page follows, and its address holds the view. ",
    "Keys: + and \u2212 zoom, 0 shows all, and Shift with \u2190 \u2192 moves the range. ",
    "On the charts, \u2190 \u2192 step through the collections.",
  );
  const node = section("timeline", "Timeline", el(".card", lanes, area, spoken, hint));
  return {
    node,
    toolbar,
    draw,
    describe,
    onKey,
    showEpisodes,
    showSpan(fromMillis, toMillis) {
      const [from, to] = [fromMillis, toMillis].map(clock.x);
      // Wide enough for the collections around it.
      const near = rows.findIndex((row) => row.x >= to);
      const around = (rows[near + 10] ?? rows.at(-1)).x - rows[Math.max(0, near - 10)].x;
      show([{ from, to, color: "text" }], Math.max(to - from, around) / 2);
    },
    shown: shownNow,
    destroy() {
      for (const plot of plots) plot.destroy();
    },
  };
}
