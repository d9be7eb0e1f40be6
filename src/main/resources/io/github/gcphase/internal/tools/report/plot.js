import { roundStep } from "./clock.js";
import { button, cssColor, el } from "./dom.js";
import { duration, max, plural } from "./format.js";
import { drawMarks, drawTrend, seriesOptions } from "./paint.js";
import { thinned } from "./rows.js";
import { enableTouch } from "./touch.js";

/** The same in every chart and in the findings' rows, so that their time axes line up. */
export const PLOT_LEFT = 76;
export const PLOT_RIGHT = 28;

/** A merged bucket this wide is shaded, since its one point would otherwise look like all there was. */
const WIDE_PIXELS = 8;

const FONT = "11px Inter, system-ui, sans-serif";
const POWERS_OF_TWO = Array.from({ length: 60 }, (_, i) => 2 ** i);
const WHOLE_STEPS = Array.from(
  { length: 36 },
  (_, i) => [1, 2, 5][i % 3] * 10 ** Math.floor(i / 3),
);

/**
 * Makes one chart. Its node must be in the page before it is first drawn.
 *
 * @param view what the charts share: the rows, the clock, the range shown and the marked spans
 */
export function makePlot(panel, view) {
  const note = el("small");
  const tip = el(".tip");
  const holder = el(".plot", { role: "img", "aria-label": `${panel.title} over time` });
  const legend = panel.series.map((series, i) => {
    const toggle = () => {
      const show = !chart.series[i + 1].show;
      chart.setSeries(i + 1, { show });
      legend[i].setAttribute("aria-pressed", show);
    };
    return button(".key", toggle, { "aria-pressed": true }, swatch(series), series.label);
  });
  let chart;
  let values;

  /** The series that have a value in a row, with that value as text. */
  const readings = (row) =>
    panel.series
      .map((series, i) => ({ series, value: values[i][row] }))
      .filter(({ value }) => typeof value === "number")
      .map(({ series, value }) => ({ series, text: panel.format(value) }));

  function showTip({ cursor }) {
    const row = cursor.left >= 0 && cursor.idx !== null ? rowAt(chart, view, cursor.idx) : -1;
    const lines = readings(row);
    tip.hidden = !lines.length;
    if (tip.hidden) return;
    const pauses = view.bucketValue("pauses", row);
    const several =
      pauses < 0
        ? plural(view.bucketValue("collections", row), "collection")
        : plural(pauses, "pause");
    const merged = view.rows[row].isMerged && !panel.isRate ? `, highest of ${several}` : "";
    tip.replaceChildren(
      el("small", view.clock.text(view.rows[row].x, true), merged),
      ...lines.map(({ series, text }) => el("", swatch(series), series.label, el("b", text))),
    );
    tip.style.left = `${cursor.left}px`;
    tip.classList.toggle("flipped", cursor.left > chart.over.clientWidth / 2);
  }

  return {
    node: el(
      "figure",
      el("figcaption", el("h3", panel.title, note), el(".legend", legend)),
      holder,
    ),
    draw(leastMillis) {
      const interval = panel.isRate && `over ${duration(leastMillis)} or more`;
      note.textContent = [panel.note, interval].filter(Boolean).join(", ");
      values = panel.series.map((series) => series.values(leastMillis));
      const pixelMillis = (view.to - view.from) / holder.clientWidth;
      const widest = max(mergedRows(view, 0).map((row) => row.endX - row.startX));
      const width = Math.min(widest, 2 * pixelMillis);
      const data = [
        view.rows.map((row) => (panel.isRate ? row.endX : row.x)),
        ...values.map((all) => (panel.isRate || width <= 0 ? all : thinned(view.rows, all, width))),
      ];
      // On paper, all the charts should fit one sheet.
      const isPrinting = document.documentElement.classList.contains("printing");
      const size = {
        width: holder.clientWidth,
        height: Math.round(panel.height * (isPrinting ? 0.7 : 1)),
      };
      if (chart) {
        if (chart.width !== size.width) chart.setSize(size);
        chart.setData(data);
      } else {
        chart = new uPlot({ ...size, ...plotOptions(panel, view, showTip) }, data, holder);
        chart.over.append(tip);
        chart.over.ondblclick = () => view.zoom(-Infinity, Infinity);
        enableTouch(chart, view);
        tip.hidden = true;
      }
    },
    pointAt(row) {
      chart.setCursor({ left: chart.valToPos(view.rows[row].x, "x"), top: 0 });
      return readings(row).map(({ series, text }) => `${series.label} ${text}`);
    },
    destroy: () => chart.destroy(),
  };
}

const swatch = ({ style, color }) => el(`i.swatch.${style.replace(" ", ".")}.${color}`);

/** The merged buckets in view that span more than this. */
const mergedRows = ({ rows, from, to }, leastMillis) =>
  rows.filter(
    ({ isMerged, startX, endX }) =>
      isMerged && endX >= from && startX <= to && endX - startX > leastMillis,
  );

const wideRows = (chart, view) =>
  mergedRows(view, (WIDE_PIXELS * (view.to - view.from)) / chart.width);

/** Many rows can share a pixel, so the mouse picks the longest pause near it. */
function rowAt(chart, view, nearest) {
  if (view.keyboardRow >= 0) return view.keyboardRow;
  const x = chart.posToVal(chart.cursor.left, "x");
  const wide = wideRows(chart, view).find((row) => row.startX < x && x <= row.endX);
  if (wide) return view.rows.indexOf(wide);
  const pause = (row) => view.bucketValue("longestPauseMillis", row) ?? -1;
  const [from, to] = [-3, 3].map((pixels) => chart.posToVal(chart.cursor.left + pixels, "x"));
  let best = nearest;
  for (let row = chart.valToIdx(from); view.rows[row]?.x <= to; row++) {
    if (view.rows[row].x >= from && pause(row) > pause(best)) best = row;
  }
  return best;
}

function plotOptions(panel, view, showTip) {
  const axis = {
    stroke: cssColor("muted"),
    font: FONT,
    grid: { stroke: cssColor("grid"), width: 1 },
    ticks: { show: false },
  };
  const zoomToSelection = (chart) => {
    const { left, width } = chart.select;
    if (width < 4) return;
    chart.setSelect({ left: 0, width: 0 }, false);
    if (chart.cursor.event) view.zoom(chart.posToVal(left, "x"), chart.posToVal(left + width, "x"));
  };
  const tickStep = (chart) => roundStep(((view.to - view.from) * 130) / chart.width);
  const trend = panel.series.findIndex((series) => series.trend);
  const limit = () =>
    trend >= 0 && view.to > view.last ? panel.series[trend].trend.limitBytes : 0;
  return {
    padding: [10, PLOT_RIGHT, 0, 0],
    legend: { show: false },
    cursor: {
      y: false,
      dataIdx: (chart, _, nearest) => rowAt(chart, view, nearest),
      sync: {
        key: "time",
        filters: { pub: (type) => type === "mousemove" || type === "mouseleave" },
      },
      drag: { setScale: false },
      bind: { dblclick: () => null },
      points: { size: 8, fill: cssColor("card"), width: 2 },
    },
    scales: {
      x: { time: false, range: () => [view.from, view.to] },
      y: panel.isLog
        ? {
            distr: 3,
            range: (_, low, high) => uPlot.rangeLog(low || 0.001, (high || 1) * 1.1, 10, true),
          }
        : { range: (_, _low, high) => [0, Math.max(high, limit()) * 1.08 || 1] },
    },
    axes: [
      {
        ...axis,
        size: 26,
        splits: (chart) => view.clock.ticks(view.from, view.to, tickStep(chart)),
        values: (chart, ticks) => ticks.map((x) => view.clock.tick(x, tickStep(chart))),
      },
      {
        ...axis,
        size: PLOT_LEFT,
        space: 26,
        ...(panel.isBinary && { incrs: POWERS_OF_TWO }),
        ...(panel.isWhole && { incrs: WHOLE_STEPS }),
        ...(panel.isLog && {
          splits: (_, _axis, low, high) => powersOfTen(low, high),
          filter: (_, all) => all,
        }),
        values: (_, ticks) => ticks.map((value) => (value ? panel.format(value) : "0")),
      },
    ],
    series: [{}, ...panel.series.map((series) => seriesOptions(series, panel.isRate))],
    hooks: {
      drawClear: [(chart) => drawMarks(chart, view, wideRows(chart, view))],
      draw: [
        (chart) =>
          trend >= 0 && chart.series[trend + 1].show && drawTrend(chart, view, panel.series[trend]),
      ],
      setCursor: [showTip],
      setSelect: [zoomToSelection],
    },
  };
}

function powersOfTen(low, high) {
  const first = Math.round(Math.log10(low));
  return Array.from(
    { length: Math.round(Math.log10(high)) - first + 1 },
    (_, i) => 10 ** (first + i),
  );
}
