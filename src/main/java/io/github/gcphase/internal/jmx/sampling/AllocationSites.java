package io.github.gcphase.internal.jmx.sampling;

import io.github.gcphase.internal.core.text.Text;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedThread;

/** Estimates the bytes allocated by site, from JFR's allocation samples or its TLAB events. */
final class AllocationSites extends SiteTable {
  private static final String SAMPLE = "jdk.ObjectAllocationSample";
  private static final String NEW_TLAB = "jdk.ObjectAllocationInNewTLAB";
  private static final int MAX_THREADS = 2000;

  private record Sample(Instant time, Site site, String type, long bytes) {}

  /** The field that has an event's bytes, by event. */
  private final Map<String, String> weights;

  /** A thread's first sample also weighs all that it allocated before the recording began. */
  private final Map<Long, Sample> firstByThread = new HashMap<>();

  /** JFR has allocation samples from JDK 16. The TLAB events are older, and cost more. */
  AllocationSites(boolean fromSamples) {
    weights =
        fromSamples
            ? Map.of(SAMPLE, "weight")
            : Map.of(NEW_TLAB, "tlabSize", HumongousSites.OUTSIDE_TLAB, "allocationSize");
  }

  @Override
  List<String> settings() {
    // The rate of the JDK's default settings, so that a recording with those gains no events.
    return Stream.concat(
            weights.keySet().stream().flatMap(event -> withStackTraces(event).stream()),
            Stream.ofNullable(weights.containsKey(SAMPLE) ? SAMPLE + "#throttle=150/s" : null))
        .toList();
  }

  @Override
  public void accept(RecordedEvent event) {
    String weight = weights.get(event.getEventType().getName());
    if (weight == null) {
      return;
    }
    Sample sample =
        new Sample(
            event.getStartTime(),
            site(event),
            Site.typeName(event.getClass("objectClass")),
            event.getLong(weight));
    RecordedThread thread = event.getThread();
    long id = thread == null ? -1 : thread.getId();
    Sample first = firstByThread.get(id);
    if (first == null && weights.containsKey(SAMPLE) && firstByThread.size() < MAX_THREADS) {
      firstByThread.put(id, sample);
    } else if (first != null && sample.time().isBefore(first.time())) {
      firstByThread.put(id, sample);
      add(first, first.bytes());
    } else {
      add(sample, sample.bytes());
    }
  }

  @Override
  SampleResult result(String span) {
    long usual = Math.round(total.getAverage());
    firstByThread.values().forEach(first -> add(first, Math.min(first.bytes(), usual)));
    firstByThread.clear();
    return super.result(span);
  }

  /** A smaller share rests on a few samples. */
  @Override
  double leastShare() {
    return 0.005;
  }

  @Override
  String heading(String span) {
    return Text.format(
        "An estimated %s were allocated in %s, from %s.",
        Text.bytes(total.getSum()), span, Text.counted(total.getCount(), "sample"));
  }

  @Override
  String figures(LongSummaryStatistics bytes, String type) {
    return share(bytes.getSum())
        + " of allocation, about "
        + Text.bytes(bytes.getSum())
        + ", such as "
        + type;
  }

  private void add(Sample sample, long bytes) {
    add(sample.site().place(), sample.site(), sample.type(), bytes);
  }
}
