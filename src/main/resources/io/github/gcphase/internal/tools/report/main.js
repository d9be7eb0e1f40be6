import { makeCharts } from "./charts.js";
import { elapsedName, hasWallClock, LOCAL_ZONE, makeClock } from "./clock.js";
import { button, el, section } from "./dom.js";
import { figuresSection } from "./figures.js";
import { duration } from "./format.js";
import { livesSection } from "./lives.js";
import { longestSection } from "./longest.js";
import { boundsOf, rangeOf } from "./range.js";
import { sourceSection } from "./source.js";
import { breakdownSection } from "./totals.js";
import { needsAttention, verdictSection } from "./verdict.js";

const deflated = atob(document.getElementById("data").textContent);
const { version, problems, lives } = JSON.parse(
  pako.inflate(
    new Uint8Array(deflated.length).map((_, i) => deflated.charCodeAt(i)),
    { to: "string" },
  ),
);
const root = document.documentElement;
const LOG_ZONES = lives.flatMap((life) => life.source.zone ?? []);
const ZONES = [...new Set([...LOG_ZONES, LOCAL_ZONE, "UTC", ""])];
const SECTIONS = {
  timeline: "Timeline",
  longest: "Longest pauses",
  breakdown: "Pause time",
  samples: "Samples",
  source: "Source",
};
// After a crash and a restart, the JVM of interest is the one that died.
const firstLife = lives.findLast(needsAttention) ?? lives.at(-1);
const state = { isDark: matchMedia("(prefers-color-scheme: dark)").matches, ...viewInAddress() };

/** The address holds the JVM, the zone, and the range in seconds from the timeline's start. */
function viewInAddress() {
  const values = new URLSearchParams(location.hash.slice(1));
  const [from, to] = ["from", "to"].map((name) => 1000 * Number.parseFloat(values.get(name)));
  return {
    life: lives[values.get("jvm") - 1] ?? firstLife,
    zone: ZONES.includes(values.get("zone")) ? values.get("zone") : ZONES[0],
    shown: to > from ? [from, to] : null,
  };
}

function writeAddress() {
  const { life, zone, shown } = state;
  const values = new URLSearchParams();
  if (life !== firstLife) values.set("jvm", lives.indexOf(life) + 1);
  if (zone !== ZONES[0]) values.set("zone", zone);
  if (shown) {
    values.set("from", Number((shown[0] / 1000).toFixed(6)));
    values.set("to", Number((shown[1] / 1000).toFixed(6)));
  }
  history.replaceState(null, "", `#${values}`);
}

/** Changes the state, and builds the page again with the same open rows and focus. */
function change(changes) {
  const details = () => [...document.querySelectorAll("details")];
  const wereOpen = details().map((node) => node.open);
  // On paper every finding is open, and afterwards the rows are as they were.
  const open = changes.life ? [] : (state.openOnScreen ?? wereOpen);
  state.openOnScreen = changes.isPrinting ? open : null;
  const focused = document.activeElement?.id;
  Object.assign(state, changes);
  render();
  writeAddress();
  details().forEach((node, i) => {
    node.open = (state.isPrinting && node.matches(".finding")) || (open[i] ?? node.open);
  });
  document.getElementById(focused)?.focus({ preventScroll: true });
}

function render() {
  const { life, zone, isDark, isPrinting } = state;
  root.classList.toggle("dark", isDark && !isPrinting);
  root.classList.toggle("printing", Boolean(isPrinting));
  document.title = `GC report: ${life.source.name}`;
  const clock = makeClock(life.timeline, zone);
  const [above, below] = [el(""), el("")];

  function showRange() {
    const range = rangeOf(life, ...(state.shown?.map(clock.millis) ?? []));
    above.replaceChildren(verdictSection(life, range, clock, charts), figuresSection(life, range));
    const sections = [
      longestSection(life, range, clock, charts),
      breakdownSection(life, range, clock),
    ];
    below.replaceChildren(...sections.filter(Boolean));
    return range;
  }

  function zoomed(shown) {
    const top = () => charts.node.getBoundingClientRect().top;
    const before = top();
    state.shown = shown;
    charts.describe(showRange());
    // The verdict's height changes, and the charts must stay under the pointer.
    if (scrollY > 0) scrollBy(0, top() - before);
    writeAddress();
  }

  state.charts?.destroy();
  const hasCharts = life.timeline.endMillis >= 0 && life.timeline.buckets.endMillis.length > 0;
  const charts = hasCharts ? makeCharts(life, clock, state.shown, zoomed) : null;
  state.charts = charts;
  state.shown = charts?.shown();
  const range = showRange();
  const { samples } = life.source;
  const main = el(
    "main",
    livesSection(lives, problems, life, zone || "UTC", (next) =>
      change({ life: next, shown: null }),
    ),
    charts?.toolbar,
    above,
    charts?.node,
    below,
    samples &&
      section("samples", "Sampled code, of the whole source", el(".card", el("pre", samples))),
    sourceSection(life),
  );
  document.body.replaceChildren(
    pageHeader(life, clock, main),
    main,
    el("footer", `Made by gcphase${version ? ` ${version}` : ""}. Charts by uPlot.`),
  );
  charts?.draw();
  charts?.describe(range);
}

function pageHeader(life, clock, main) {
  const { timeline, source } = life;
  const choice = el(
    "select",
    { id: "zone", "aria-label": "Time axis", onchange: () => change({ zone: choice.value }) },
    ZONES.map((zone) => el("option", { value: zone }, zone || elapsedName(timeline))),
  );
  choice.value = state.zone;
  const [from, to] = boundsOf(life);
  const isOneOfMany = lives.length > 1 && source.kind === "RECORD" && timeline.jvm.pid > 0;
  const toggleTheme = () => change({ isDark: !state.isDark });
  // Not links, which would replace the view in the address.
  const jump = (id) => () => document.getElementById(id)?.scrollIntoView();
  return el(
    "header",
    el(
      "",
      el(".brand", "GC report"),
      el("h1", source.name, isOneOfMany && el("small", `process ${timeline.jvm.pid}`)),
      !state.charts &&
        to >= 0 &&
        el(
          "p.muted",
          `${clock.at(from)} to ${clock.at(to)} (${clock.name}), ${duration(to - from)}`,
        ),
    ),
    el(
      "nav",
      Object.entries(SECTIONS).map(
        ([id, name]) => main.querySelector(`#${id}`) && button(".link", jump(id), name),
      ),
      el(
        ".buttons",
        hasWallClock(timeline) && choice,
        button("", toggleTheme, { id: "theme" }, state.isDark ? "Light" : "Dark"),
        button("", () => print(), { id: "print" }, "Print"),
      ),
    ),
  );
}

render();
addEventListener("hashchange", () => change(viewInAddress()));
addEventListener("keydown", (event) => state.charts?.onKey(event));
addEventListener("resize", () => state.charts?.draw());
addEventListener("beforeprint", () => change({ isPrinting: true }));
addEventListener("afterprint", () => change({ isPrinting: false }));
