package io.github.gcphase.internal.jmx.sampling;

import com.google.common.base.Suppliers;
import io.github.gcphase.internal.core.text.Text;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;

/**
 * The leak suspects, allocation sites and callers of System.gc() in a saved recording. It takes
 * every event of one JVM, in any order, and its memory does not grow with their number.
 */
public final class RecordedSites implements Consumer<RecordedEvent> {
  private static final Set<String> YOUNG_COLLECTORS =
      Set.of("G1New", "DefNew", "ParNew", "ParallelScavenge", "ZGC Minor");

  /** The JDK's settings and commands search for paths either not at all or to the end. */
  private final LeakSamples leaks = new LeakSamples(ChronoUnit.FOREVER.getDuration());

  private final SiteTable samples = new AllocationSites(true);
  private final SiteTable tlabs = new AllocationSites(false);
  private final SiteTable callers = new ExplicitGcCallers();
  private final CollectionTimes collections = new CollectionTimes();
  private final LongSummaryStatistics times = new LongSummaryStatistics();
  private final Supplier<Map<SampleKind, SampleResult>> results = Suppliers.memoize(this::results);

  /** Earlier than the first event if the recording has dropped its oldest chunks. */
  private long recordingStart = Long.MAX_VALUE;

  @Override
  public void accept(RecordedEvent event) {
    times.accept(event.getEndTime().toEpochMilli());
    switch (event.getEventType().getName()) {
      case "jdk.GarbageCollection" ->
          collections.add(
              event.getStartTime().toEpochMilli(),
              !YOUNG_COLLECTORS.contains(String.valueOf(event.getString("name"))));
      case "jdk.ActiveRecording" ->
          recordingStart = Math.min(recordingStart, event.getLong("recordingStart"));
      default -> {
        leaks.accept(event);
        samples.accept(event);
        tlabs.accept(event);
        callers.accept(event);
      }
    }
  }

  /** All that the recording has; empty if it has none of these events. Call it after the last. */
  public String text() {
    return results.get().values().stream()
        .map(SampleResult::text)
        .collect(Collectors.joining("\n"));
  }

  /** The top suspect on one line, by the code of the finding that it explains. */
  public Map<String, String> suspects() {
    Map<String, String> byCode = new LinkedHashMap<>();
    results
        .get()
        .forEach(
            (kind, result) -> kind.codes().forEach(code -> byCode.put(code, result.suspect())));
    byCode.values().removeIf(String::isEmpty);
    return byCode;
  }

  private Map<SampleKind, SampleResult> results() {
    Map<SampleKind, SampleResult> found = new LinkedHashMap<>();
    if (!leaks.isEmpty()) {
      long start = Math.min(recordingStart, times.getMin());
      found.put(SampleKind.LEAK, leaks.result(start, leaks.reportedMillis(), collections));
    }
    String span = Text.brief((double) (times.getMax() - times.getMin()));
    SiteTable allocations = samples.total.getCount() > 0 ? samples : tlabs;
    if (allocations.total.getCount() > 0) {
      found.put(SampleKind.ALLOCATION, allocations.result(span));
    }
    if (callers.total.getCount() > 0) {
      found.put(SampleKind.EXPLICIT_GC, callers.result(span));
    }
    return found;
  }
}
