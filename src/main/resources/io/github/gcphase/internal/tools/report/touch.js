/** A finger that moves less than this has tapped. */
const LEAST_DRAG_PIXELS = 16;

/** One finger selects a range, as the mouse does. Two fingers zoom and move it. */
export function enableTouch(chart, view) {
  const { over } = chart;
  const lefts = ({ touches }) =>
    [...touches].map((touch) => touch.clientX - over.getBoundingClientRect().left);
  let began = [];
  let held = [];
  let now = [];
  const isDrag = () => began.length === 1 && Math.abs(now[0] - began[0]) >= LEAST_DRAG_PIXELS;

  function start(event) {
    began = now = lefts(event);
    held = began.map((left) => chart.posToVal(left, "x"));
  }

  function move(event) {
    now = lefts(event);
    // The browser cannot be stopped once it has begun to scroll the page.
    if (!event.cancelable) began = [];
    if (isDrag()) {
      const [left, width] = [Math.min(began[0], now[0]), Math.abs(now[0] - began[0])];
      chart.setSelect({ left, width, top: 0, height: over.clientHeight }, false);
    } else if (began.length === 2 && now.length === 2) {
      const perPixel = (held[1] - held[0]) / (now[1] - now[0]);
      const from = held[0] - now[0] * perPixel;
      if (perPixel > 0 && perPixel < Infinity)
        view.zoom(from, from + over.clientWidth * perPixel, true);
    }
  }

  function end() {
    chart.setSelect({ left: 0, width: 0 }, false);
    if (isDrag()) view.zoom(...[held[0], chart.posToVal(now[0], "x")].sort((a, b) => a - b));
    else if (began.length === 2) view.zoom(view.from, view.to);
    began = [];
  }

  over.addEventListener("touchstart", start, { passive: false });
  over.addEventListener("touchmove", move, { passive: false });
  over.addEventListener("touchend", end);
}
