import { hasWallClock, MAX_RESTARTS } from "./clock.js";
import { el, section, table } from "./dom.js";
import { bytes, count, max, plural, sum } from "./format.js";

/** What each kind of source needs for each level of detail. */
const FLAGS = {
  UNIFIED: {
    dates: "time, among the decorators of -Xlog",
    details: "gc*, among the tags of -Xlog",
    debug: "gc+phases=debug, among the tags of -Xlog",
    safepoints: "safepoint, among the tags of -Xlog",
  },
  JDK8: {
    dates: "-XX:+PrintGCDateStamps",
    details: "-XX:+PrintGCDetails",
    safepoints: "-XX:+PrintGCApplicationStoppedTime",
  },
  MONITOR: { details: "detail=full", debug: "detail=full", safepoints: "detail=full" },
};

/** Returns [what, how to get it] for each thing that this collector could report and did not. */
function missingData(life) {
  const { buckets, jvm, pausePhases, concurrentPhases, endMillis, startEpochMillis } =
    life.timeline;
  const isLog = life.source.kind === "LOG";
  const has = (column) => max(column) >= 0;
  const lacks = (column) => buckets.endMillis.length > 0 && !has(column);
  const isG1 = life.Collector === "G1";
  const hasSteps = pausePhases.some(({ key }) => /^(young|mixed)\.\w+\./.test(key));
  const hasPhases = [...pausePhases, ...concurrentPhases].some(({ key }) => key.includes("."));
  const hasSafepoints = max([life.RecentTimeToSafepointMaxMillis, ...buckets.safepointMillis]) >= 0;
  // A level of detail was on if the source has anything that only this level gives.
  const isOn = {
    details:
      has([
        life.TotalPauseUserMillis,
        life.TotalPromotedBytes,
        ...buckets.humongousRegionsBefore,
      ]) ||
      (life.Collector === "ZGC" && life.PauseCount > 0),
    debug: hasSteps,
  };
  // Status says why a monitor whose detail is full has no log.
  const flags = FLAGS[isLog ? life.source.format : life.Detail !== "FULL" && "MONITOR"] ?? {};
  const from = (level) =>
    flags[level] && !isOn[level] && !jvm.flags.includes(flags[level])
      ? flags[level].split(/(?=, )/).map((part, i) => (i ? part : el("code", part)))
      : "No further flag: this JVM did not report it";
  const isUnified = life.source.format === "UNIFIED";
  const promotes =
    /^(G1|Parallel|Serial|CMS)$/.test(life.Collector) && !lacks(buckets.longestYoungPauseMillis);
  return [
    endMillis < 0 && ["Times, and so the timeline", from("dates")],
    endMillis >= 0 && startEpochMillis < 0 && ["Wall-clock time", from("dates")],
    life.PauseCount < 0 && ["Pauses", from("details")],
    life.PauseCount > 0 && life.TotalPauseMillis < 0 && ["The lengths of pauses", from("details")],
    life.CollectionCount > 0 && !hasPhases && ["Phases", from("details")],
    isUnified &&
      isG1 &&
      hasPhases &&
      !hasSteps && ["The steps of a young pause, such as Object Copy", from("debug")],
    !hasSafepoints && flags.safepoints && ["Stops that are no GC", from("safepoints")],
    lacks(buckets.heapAfterBytes) && ["Heap in use", from("details")],
    !lacks(buckets.heapAfterBytes) &&
      lacks(buckets.liveSetBytes) && [
        "Live set",
        "No flag: it is known once the old generation has been collected",
      ],
    lacks(buckets.allocatedBytes) && ["Allocation", from("details")],
    promotes && lacks(buckets.promotedBytes) && ["Promotion", from("details")],
    isG1 &&
      lacks(buckets.humongousRegionsBefore) && [
        "Humongous regions",
        life.source.format === "JDK8" ? "No flag: JDK 9 and later log them" : from("details"),
      ],
    max(buckets.humongousRegionsBefore) > 0 &&
      lacks(buckets.humongousObjects) && ["The number of humongous objects", from("debug")],
    isLog &&
      jvm.maxHeapBytes < 0 && [
        "The heap's maximum",
        "The log's first lines, if the JVM wrote it there",
      ],
  ].filter(Boolean);
}

export function sourceSection(life) {
  const { restarts, buckets, pauseDistribution } = life.timeline;
  const untimed = life.range ? 0 : life.PauseCount - Math.max(0, sum(pauseDistribution.pauses));
  const missing = missingData(life);
  const notes = [
    ...life.source.notes,
    untimed > 0 &&
      `The source has no length of its own for ${plural(untimed, "pause")}, which the chart of pauses and their distribution leave out.`,
    max(buckets.pauses) > 1 &&
      `Up to ${count(max(buckets.pauses))} neighbouring pauses are merged into one point, and fewest around the longest pauses and during findings. From a log, --from and --to give a shorter range in more detail.`,
    max(buckets.humongousRegionsBefore) === 0 &&
      "No pause found a humongous object, so they have no chart.",
    restarts.length >= MAX_RESTARTS && `Only the last ${MAX_RESTARTS} restarts are marked.`,
    restarts.length > 0 &&
      !hasWallClock(life.timeline) &&
      "The time between two JVMs may be left out of the timeline.",
  ].filter(Boolean);
  return section(
    "source",
    "About this source",
    el(
      ".stack",
      jvmCard(life),
      missing.length + notes.length > 0 &&
        el(
          ".card",
          missing.length > 0 && table(["Not in this source", "What would give it"], missing),
          el(
            "ul.notes",
            notes.map((note) => el("li", note)),
          ),
        ),
    ),
  );
}

function jvmCard(life) {
  const { jvm, restarts } = life.timeline;
  // The flags of a unified log are inferred from its first lines, and were not typed.
  const flags = life.source.format === "UNIFIED" ? [] : jvm.flags;
  const facts = [
    [restarts.length ? "Collector of the last JVM" : "Collector", life.Collector || "unknown"],
    ["Java", jvm.version || "unknown"],
    ["Maximum heap", bytes(jvm.maxHeapBytes)],
    ["Region size", jvm.regionBytes > 0 && bytes(jvm.regionBytes)],
    ["CPUs", jvm.cpus > 0 && count(jvm.cpus)],
    ["Memory", jvm.memoryBytes > 0 && bytes(jvm.memoryBytes)],
    ["Process", jvm.pid > 0 && `${jvm.pid}`],
    [
      "Restarts",
      restarts.length > 0 &&
        `${restarts.length}${restarts.length < MAX_RESTARTS ? "" : " or more"}`,
    ],
    [
      "GC and memory flags",
      !flags.length && (life.source.kind === "LOG" ? "not in the log" : "none reported"),
    ],
  ];
  return el(
    ".card",
    el(
      "dl.facts",
      facts.map(([name, value]) => value && el("", el("dt", name), el("dd", value))),
    ),
    flags.length > 0 &&
      el(
        ".flags",
        flags.map((flag) => el("code", flag)),
      ),
  );
}
