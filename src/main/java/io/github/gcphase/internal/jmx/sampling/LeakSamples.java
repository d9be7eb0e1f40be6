package io.github.gcphase.internal.jmx.sampling;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.github.gcphase.internal.core.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;

/** Ranks the objects that JFR last reported as still alive, by evidence of growth. */
final class LeakSamples implements Consumer<RecordedEvent> {

  /** JFR's default old-object-queue-size. */
  private static final int QUEUE = 256;

  private static final int MAX_OBJECTS = 16 * QUEUE;

  /**
   * Before JDK 25 a survivor keeps its place in the queue, so new samples thin out as it fills.
   * Ages are judged only until this share of the free places is taken.
   */
  private static final double USABLE_QUEUE = 0.625;

  /** One for each third of the time. */
  private static final int LEAST_COLLECTIONS = 3;

  private static final int SHOWN_SUSPECTS = 5;

  private static final String QUEUE_TAKEN =
      "Too few samples: another JFR recording had filled JFR's queue of old objects. Restart it and sample again. If it has settings=profile, you can also dump it with path-to-gc-roots=true and diagnose the file.\n";

  private static final String NO_STACKS =
      "Leaks cannot be judged: most samples of old objects have no stack trace. Record with settings=profile, or use diagnose PID --leak-suspects.\n";

  private final Duration cutoff;
  private final List<OldObject> objects = new ArrayList<>();
  private Instant reported = Instant.EPOCH;
  private Duration search = Duration.ZERO;

  /** Takes the time after which JFR gave up its search for paths, if it searched. */
  LeakSamples(Duration cutoff) {
    this.cutoff = cutoff;
  }

  @Override
  public void accept(RecordedEvent event) {
    if (!event.getEventType().getName().equals(OldObject.EVENT)) {
      return;
    }
    // JFR reports its whole queue whenever a recording is stopped or dumped, with one start time.
    if (event.getStartTime().isAfter(reported)) {
      objects.clear();
      reported = event.getStartTime();
      search = event.getDuration();
    }
    if (event.getStartTime().equals(reported) && objects.size() < MAX_OBJECTS) {
      objects.add(OldObject.of(event));
    }
  }

  boolean isEmpty() {
    return objects.isEmpty();
  }

  /** When JFR reported the objects, in milliseconds since the epoch. */
  long reportedMillis() {
    return reported.toEpochMilli();
  }

  /** Judges the objects allocated between these times, in milliseconds since the epoch. */
  SampleResult result(long start, long end, CollectionTimes collections) {
    objects.sort(comparingLong(OldObject::allocated));
    List<OldObject> sampled = objects.stream().filter(o -> o.allocated() >= start).toList();
    int free = Math.max(QUEUE, objects.size()) - (objects.size() - sampled.size());
    int usable = (int) (USABLE_QUEUE * free);
    if (usable < Ages.ENOUGH) {
      return new SampleResult(QUEUE_TAKEN, "");
    }
    long until = collections.last() > start ? Math.min(end, collections.last()) : end;
    if (sampled.size() > usable) {
      until = Math.min(until, sampled.get(usable).allocated());
    }
    List<OldObject> left = new ArrayList<>(sampled);
    left.removeIf(object -> object.site().own());
    // What was allocated before the last old collection, and is still reported, has survived it.
    boolean survivedOld = 3 * (collections.lastOld() - start) >= 2 * (until - start);
    List<LeakSuspect> groups = groups(left, start, until, survivedOld ? collections.lastOld() : -1);
    List<LeakSuspect> suspects = groups.stream().filter(g -> g.ages().isGrowing()).toList();
    String span = Text.brief((double) (end - start));
    if (suspects.isEmpty()) {
      List<LeakSuspect> maybeGarbage = new ArrayList<>();
      if (!survivedOld) {
        take(left, false, OldObject::place, start, until, false, maybeGarbage);
      }
      SampleResult none = withoutSuspect(groups, maybeGarbage, end - start, collections.count());
      boolean noStacks = 2 * left.stream().filter(o -> o.place().isEmpty()).count() > left.size();
      // The survivors from before may be those of a leak, and leave few places for new ones.
      return none.rulesOutLeak() && (noStacks || free < QUEUE / 2)
          ? new SampleResult(noStacks ? NO_STACKS : QUEUE_TAKEN, "", none.accumulates(), false)
          : none;
    }
    StringBuilder text = new StringBuilder(Text.counted(suspects.size(), "leak suspect"));
    text.append(" in ").append(span).append(", most likely first. ");
    text.append(
        "A cache that was filling, or that keeps its entries for longer, looks the same.\n");
    if (2 * (until - start) < end - start) {
      text.append("JFR has few samples from after the first ")
          .append(Text.brief((double) (until - start)));
      text.append(", so only that time was judged.\n");
    }
    text.append(searchNote());
    if (suspects.stream().anyMatch(suspect -> !suspect.confirmed())) {
      text.append(
          "Not confirmed: JFR found no path. The objects are softly referenced, far down a linked list, or held by a class loader.\n");
    }
    for (int i = 0; i < Math.min(SHOWN_SUSPECTS, suspects.size()); i++) {
      text.append('\n').append(i + 1).append(". ").append(suspects.get(i).text(end));
    }
    return new SampleResult(text.toString(), suspects.get(0).line(), true, false);
  }

  private String searchNote() {
    if (isSearchComplete()) {
      return "";
    }
    return search.isZero()
        ? "Holders were not searched for.\n"
        : "The search for holders was cut short to stay under pauseThreshold.\n";
  }

  private boolean isSearchComplete() {
    return search.compareTo(cutoff) < 0 && objects.stream().anyMatch(OldObject::isReachable);
  }

  /**
   * Groups the samples that are alive, the surest first. Those of a growing group are taken from
   * {@code left}.
   *
   * @param lastOld the start of an old collection that most samples have survived, or -1
   */
  private List<LeakSuspect> groups(List<OldObject> left, long start, long until, long lastOld) {
    List<LeakSuspect> groups = new ArrayList<>();
    take(left, true, OldObject::place, start, until, true, groups);
    // One leaked structure can be allocated at many sites, with too few samples at each.
    take(left, true, new Holders(left)::holder, start, until, true, groups);
    if (lastOld >= 0) {
      take(
          left,
          false,
          OldObject::place,
          start,
          Math.min(until, lastOld),
          !isSearchComplete(),
          groups);
    }
    groups.sort(
        comparing(LeakSuspect::confirmed).thenComparingInt(g -> g.ages().evidence()).reversed());
    return groups;
  }

  private static void take(
      List<OldObject> left,
      boolean onlyReachable,
      Function<OldObject, String> key,
      long start,
      long until,
      boolean confirmed,
      List<LeakSuspect> groups) {
    Collection<List<OldObject>> byKey =
        left.stream()
            .filter(
                object -> object.allocated() <= until && (object.isReachable() || !onlyReachable))
            .filter(object -> !key.apply(object).isEmpty())
            .collect(groupingBy(key, LinkedHashMap::new, toList()))
            .values();
    for (List<OldObject> group : byKey) {
      int[] thirds = new int[3];
      group.forEach(
          object -> thirds[(int) (3 * (object.allocated() - start) / (until - start + 1))]++);
      Ages ages = new Ages(thirds[0], thirds[1], thirds[2]);
      boolean reachable = 2 * group.stream().filter(OldObject::isReachable).count() > group.size();
      groups.add(new LeakSuspect(group, ages, confirmed || reachable));
      if (ages.isGrowing()) {
        left.removeAll(group);
      }
    }
  }

  /**
   * Garbage that was promoted accumulates as a leak does, until the old generation is collected.
   */
  private SampleResult withoutSuspect(
      List<LeakSuspect> alive, List<LeakSuspect> maybeGarbage, long millis, long collections) {
    List<String> growing =
        maybeGarbage.stream()
            .filter(group -> group.ages().isGrowing())
            .sorted(comparing(group -> -group.ages().evidence()))
            .limit(SHOWN_SUSPECTS)
            .map(group -> "    " + group.line() + "\n")
            .toList();
    if (isSearchComplete()) {
      String loaders =
          "A leak of class loaders shows only after a collection of the old generation.\n";
      return verdict(alive, millis, collections, growing.isEmpty() ? "" : loaders, false);
    }
    if (growing.isEmpty()) {
      List<LeakSuspect> all = Stream.concat(alive.stream(), maybeGarbage.stream()).toList();
      // Garbage among a site's samples can hide a leak that its reachable ones would show.
      boolean spread = all.stream().anyMatch(group -> group.ages().isSpread());
      return verdict(all, millis, collections, "", spread);
    }
    return new SampleResult(
        searchNote()
            + "So these objects, which accumulated in "
            + Text.brief((double) millis)
            + ", may be a leak or garbage. Sample until the old generation has been collected.\n"
            + String.join("", growing),
        "",
        true,
        false);
  }

  private static SampleResult verdict(
      List<LeakSuspect> groups, long millis, long collections, String note, boolean accumulates) {
    String tooFew = tooFewSamples(groups, millis, collections);
    String text =
        tooFew.isEmpty()
            ? "No leak found in "
                + Text.brief((double) millis)
                + ": no site's objects kept accumulating. A leak that is slower, or began in the last third, needs a longer sample.\n"
            : tooFew;
    return new SampleResult(text + note, "", accumulates, tooFew.isEmpty());
  }

  /** Says how long to sample, or returns empty text if there are enough. */
  private static String tooFewSamples(List<LeakSuspect> groups, long millis, long collections) {
    String span = Text.brief((double) millis);
    if (collections < LEAST_COLLECTIONS) {
      return Text.format(
          "Too few samples: JFR judges them at collections, and %s had %d. Sample for at least %s.\n",
          span,
          collections,
          Text.brief(2.0 * LEAST_COLLECTIONS * millis / Math.max(1, collections)));
    }
    if (groups.stream().anyMatch(group -> group.ages().beganLate())) {
      return "Too early to tell: a site's objects began to accumulate after the first third of "
          + span
          + ", or are kept for most of that time. Sample again, for longer.\n";
    }
    return groups.stream()
        .map(LeakSuspect::ages)
        .filter(Ages::isUndecided)
        .findFirst()
        .map(
            ages ->
                Text.format(
                    "Too few samples to tell: the likeliest site has %d in %s. Sample for about %s.\n",
                    ages.total(), span, Text.brief(2.0 * Ages.ENOUGH * millis / ages.total())))
        .orElse("");
  }
}
