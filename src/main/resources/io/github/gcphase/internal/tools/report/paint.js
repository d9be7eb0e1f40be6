import { cssColor } from "./dom.js";

const SHAPES = {
  circle: Array.from({ length: 8 }, (_, i) => [Math.cos(i * 0.785), Math.sin(i * 0.785)]),
  square: [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ],
  diamond: [
    [0, -1.4],
    [1.4, 0],
    [0, 1.4],
    [-1.4, 0],
  ],
  cross: [
    [-1.5, -1.5],
    [0, -0.6],
    [1.5, -1.5],
    [0.6, 0],
    [1.5, 1.5],
    [0, 0.6],
    [-1.5, 1.5],
    [-0.6, 0],
  ],
  triangle: [
    [0, -1.7],
    [1.6, 1.2],
    [-1.6, 1.2],
  ],
};

/** Turns the style of a series into options for uPlot. */
export function seriesOptions({ style, color }, isRate) {
  const stroke = cssColor(color);
  const shape = SHAPES[style.split(" ").at(-1)];
  const dash = style.includes("dashed") ? [6, 4] : style === "dotted" ? [2, 3] : [];
  const options = { stroke, width: 1.5, dash: dash.map((length) => length * devicePixelRatio) };
  options.gaps = restartGaps;
  if (style.includes("area")) options.fill = `${stroke}26`;
  // A row describes the time before it.
  if (style.includes("steps")) options.paths = uPlot.paths.stepped({ align: -1 });
  if (SHAPES[style]) options.paths = () => null;
  if (shape) {
    options.points = {
      show: (chart, i, first, last) => drawMarkers(chart, i, first, last, shape, stroke),
    };
  } else {
    options.points =
      style.includes("area") && !isRate ? { size: 5, space: 24, fill: stroke } : { show: false };
  }
  return options;
}

/** uPlot's own gaps reach only to the next row, which may have no value in this series. */
function restartGaps(chart, series) {
  const [xs, values] = [chart.data[0], chart.data[series]];
  const position = (row) => Math.round(chart.valToPos(xs[row], "x", true));
  const gaps = [];
  let last = -1;
  let isBroken = false;
  values.forEach((value, row) => {
    isBroken ||= value === null;
    if (typeof value !== "number") return;
    if (isBroken && last >= 0) gaps.push([position(last), position(row)]);
    [last, isBroken] = [row, false];
  });
  const { left, width } = chart.bbox;
  return gaps.filter(([from, to]) => to > left && from < left + width);
}

function drawMarkers(chart, series, first, last, shape, color) {
  const { ctx, data, scales } = chart;
  const shown = [];
  for (let i = first; i <= last; i++) {
    const x = data[0][i];
    if (typeof data[series][i] === "number" && x >= scales.x.min && x <= scales.x.max)
      shown.push(i);
  }
  // A rare kind of pause stays large among many others.
  const crowd = shown.length < 20 ? 0 : last - first;
  const radius = (crowd > 1500 ? 1.3 : crowd > 200 ? 1.9 : 3) * devicePixelRatio;
  ctx.save();
  ctx.fillStyle = color;
  for (const i of shown) {
    const x = chart.valToPos(data[0][i], "x", true);
    const y = chart.valToPos(Math.max(data[series][i], scales.y.min), "y", true);
    ctx.beginPath();
    for (const [dx, dy] of shape) ctx.lineTo(x + dx * radius, y + dy * radius);
    ctx.fill();
  }
  ctx.restore();
  return false;
}

/** Draws the live set's trend, its forecast, and the range of the time at which the heap is full. */
export function drawTrend(chart, view, { trend, color }) {
  const { ctx, bbox } = chart;
  const trace = (...points) => {
    ctx.beginPath();
    for (const [millis, bytes] of points) {
      ctx.lineTo(chart.valToPos(view.clock.x(millis), "x", true), chart.valToPos(bytes, "y", true));
    }
  };
  const latest = [trend.latestMillis, trend.latestBytes];
  const full = (millis) => [millis, trend.limitBytes];
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  const isAhead = trend.fullMillis > trend.latestMillis;
  if (isAhead && trend.earliestFullMillis >= 0) {
    ctx.fillStyle = `${cssColor(color)}33`;
    // A range with no end includes a live set that stays level.
    const level = [view.clock.millis(view.to), trend.latestBytes];
    const late =
      trend.latestFullMillis < 0 ? [full(level[0]), level] : [full(trend.latestFullMillis)];
    trace(latest, full(trend.earliestFullMillis), ...late);
    ctx.fill();
  }
  ctx.strokeStyle = cssColor(color);
  ctx.lineWidth = 2 * devicePixelRatio;
  ctx.setLineDash([6 * devicePixelRatio, 4 * devicePixelRatio]);
  trace([trend.sinceMillis, trend.sinceBytes], latest, isAhead ? full(trend.fullMillis) : latest);
  ctx.stroke();
  ctx.restore();
}

/** Shades the marked spans, wide merged buckets and the future, and draws a line at each restart. */
export function drawMarks(chart, view, merged) {
  const { ctx, bbox } = chart;
  const position = (x) => chart.valToPos(Math.min(view.to, Math.max(view.from, x)), "x", true);
  const shade = (from, to, color, height = bbox.height) => {
    ctx.fillStyle = color;
    if (to < view.from || from > view.to) return;
    ctx.fillRect(position(from), bbox.top, Math.max(2, position(to) - position(from) - 2), height);
  };
  ctx.save();
  for (const row of merged) shade(row.startX, row.endX, `${cssColor("faint")}30`);
  if (view.to > view.last + 1) shade(view.last, view.to, `${cssColor("faint")}18`);
  for (const { from, to, color } of view.marks) {
    shade(from, to, `${cssColor(color)}0e`);
    shade(from, to, `${cssColor(color)}66`, 2 * devicePixelRatio);
  }
  ctx.strokeStyle = cssColor("text");
  ctx.lineWidth = devicePixelRatio;
  ctx.setLineDash([4 * devicePixelRatio, 3 * devicePixelRatio]);
  ctx.beginPath();
  for (const x of view.clock.restartXs.filter((x) => x >= view.from && x <= view.to)) {
    ctx.moveTo(position(x), 0);
    ctx.lineTo(position(x), bbox.top + bbox.height);
  }
  ctx.stroke();
  ctx.restore();
}
