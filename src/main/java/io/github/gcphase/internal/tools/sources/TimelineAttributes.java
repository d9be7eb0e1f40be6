package io.github.gcphase.internal.tools.sources;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import io.github.gcphase.Timeline;
import io.github.gcphase.TimelineBuckets;
import io.github.gcphase.internal.core.engine.FindingTable;
import io.github.gcphase.internal.core.timeline.TimelineSlice;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a record's attributes cover all of its timeline. As stored, its findings and its {@code
 * Recent} attributes are those of its last minutes.
 */
final class TimelineAttributes {
  private static final Gson GSON = new Gson();

  /** These hold for any range. The others that a timeline cannot give are unknown for one. */
  private static final List<String> OF_THE_JVM =
      List.of("Collector", "GcFlags", "HeapMaxBytes", "CpuLimit", "Detail", "Status", "State");

  private TimelineAttributes() {}

  /**
   * @param slice null if the timeline is that of the whole life
   */
  static JsonObject of(JsonObject stored, Timeline timeline, @Nullable TimelineSlice slice) {
    double span = slice == null ? timeline.endMillis() : slice.toMillis() - slice.fromMillis();
    JsonObject values = new JsonObject();
    values.asMap().putAll(stored.asMap());
    TimelineBuckets buckets = timeline.buckets();
    // A JVM that ended before monitoring began has no buckets either.
    boolean counted = stored.get("PauseCount").getAsLong() >= 0;
    long pauses = counted ? sum(buckets.pauses()) : -1;
    double paused = pauses == 0 ? 0 : sum(buckets.pauseMillis());
    double longest = pauses == 0 ? 0 : known(buckets.longestPauseMillis()).max().orElse(-1);
    if (slice != null) {
      values.keySet().retainAll(OF_THE_JVM);
      values.addProperty("CollectionCount", sum(buckets.collections()));
      values.addProperty("FullCollectionCount", sum(buckets.fullCollections()));
      values.addProperty("PauseCount", pauses);
      values.addProperty("TotalPauseMillis", paused);
      values.addProperty("LongestPauseMillis", longest);
      if (buckets.endMillis().length > 0) {
        values.addProperty("TotalAllocationStallMillis", sum(buckets.stallMillis()));
        values.addProperty("TotalOtherSafepointMillis", sum(buckets.safepointMillis()));
        values.addProperty("TotalAllocatedBytes", sum(buckets.allocatedBytes()));
        values.addProperty("TotalPromotedBytes", sum(buckets.promotedBytes()));
      }
    }
    values.remove("RecentTimeToSafepointMaxMillis");
    // The forecast counts from the last write, and the JVM has most likely ended since.
    values.remove("HeapFullInMillis");
    values.addProperty("RecentPauseMaxMillis", longest);
    values.addProperty(
        "RecentPauseP50Millis", pauses == 0 ? 0 : timeline.pauseDistribution().p50Millis());
    values.addProperty(
        "RecentPauseP99Millis", pauses == 0 ? 0 : timeline.pauseDistribution().p99Millis());
    values.addProperty(
        "RecentPausePercent",
        paused < 0 || span <= 0 ? -1 : rounded(Math.min(100, 100 * paused / span)));
    values.addProperty(
        "RecentFullCollectionCount",
        stored.get("FullCollectionCount").getAsLong() < 0 ? -1 : sum(buckets.fullCollections()));
    FindingTable findings = FindingTable.of(TimelineFindings.byCode(timeline.findings()));
    values.add("Findings", GSON.toJsonTree(findings.byCode()));
    values.addProperty("FindingCount", findings.alertCount());
    values.addProperty("FindingSeverity", findings.severity());
    values.addProperty("FindingCodes", findings.codes());
    values.addProperty("TopFinding", findings.top());
    return values;
  }

  /** Returns -1 if there are rows, and none is known. */
  private static long sum(long[] column) {
    return column.length == 0
        ? 0
        : Arrays.stream(column).filter(value -> value >= 0).reduce(Long::sum).orElse(-1);
  }

  private static double sum(double[] column) {
    return rounded(known(column).reduce(Double::sum).orElse(-1));
  }

  private static DoubleStream known(double... values) {
    return Arrays.stream(values).filter(value -> value >= 0);
  }

  private static double rounded(double value) {
    return Math.round(value * 1000) / 1000.0;
  }
}
