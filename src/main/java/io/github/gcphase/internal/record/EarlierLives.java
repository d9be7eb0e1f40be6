package io.github.gcphase.internal.record;

import static java.util.Comparator.comparingLong;

import com.google.common.collect.Lists;
import io.github.gcphase.internal.core.engine.Endings;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** What a folder's ended lives say about one service, and which of them to keep. */
final class EarlierLives {
  static final int LATEST_LIVES = 30;

  /** A crash loop must not push out the failure that began it, which explains the rest. */
  static final int FIRST_FAILURES = 20;

  /** For all of a user's services, in case each life looks like a service of its own. */
  static final int LIVES_IN_FOLDER = 1000;

  /** Kubernetes, too, considers a crash loop over once a container has run for this long. */
  private static final long STABLE_MILLIS = TimeUnit.MINUTES.toMillis(10);

  // The latest first.
  private final List<EndedLife> all;
  private final List<EndedLife> own;

  EarlierLives(List<EndedLife> lives, String service) {
    all = Lists.reverse(lives.stream().sorted(comparingLong(EndedLife::endEpochMillis)).toList());
    own = all.stream().filter(ended -> service.equals(ended.life().service())).toList();
  }

  /**
   * Each record holds the count at its own start, so pruning does not lower it.
   *
   * @param pid the service's JVM, or -1. An earlier monitor's record of it is no ending
   */
  Endings endings(long pid) {

    List<EndedLife> full = own.stream().filter(EndedLife::endedWithFullHeap).toList();
    long count = 0;
    long latest = full.isEmpty() ? -1 : full.get(0).endEpochMillis();
    for (EndedLife ended : own) {
      Life life = ended.life();
      long since =
          full.stream()
              .filter(one -> one.equals(ended) || one.endEpochMillis() > life.countedEpochMillis())
              .count();
      count = Math.max(count, life.fullHeapCount() + since);
      latest = life.fullHeapCount() > 0 ? Math.max(latest, life.fullHeapEpochMillis()) : latest;
    }
    String last =
        own.stream()
            .filter(ended -> !ended.isOfRunningJvm(pid))
            .findFirst()
            .map(ended -> ended.ending().asLast(ended.life().topFinding()))
            .orElse("");
    return new Endings(last, count, latest);
  }

  boolean lastFailed() {
    return !own.isEmpty() && own.get(0).failed();
  }

  /** The records to delete. */
  List<Path> surplus() {
    Set<EndedLife> surplus = new HashSet<>(own.stream().skip(LATEST_LIVES).toList());
    own.stream()
        .skip(LATEST_LIVES)
        .filter(this::isFirstFailure)
        .limit(FIRST_FAILURES)
        .forEach(surplus::remove);
    surplus.addAll(
        all.stream().filter(life -> !surplus.contains(life)).skip(LIVES_IN_FOLDER).toList());
    return surplus.stream().map(EndedLife::file).toList();
  }

  private boolean isFirstFailure(EndedLife ended) {
    Life life = ended.life();
    int before = own.indexOf(ended) + 1;
    // A life that died before it had read the earlier ones does not know how they ended.
    boolean cleanStart =
        life.countedEpochMillis() > 0
            ? life.cleanStart()
            : before == own.size() || !own.get(before).failed();
    return ended.failed()
        && (cleanStart || ended.endEpochMillis() - life.startEpochMillis() >= STABLE_MILLIS);
  }
}
