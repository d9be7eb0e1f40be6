package io.github.gcphase.internal.core.timeline;

import io.github.gcphase.Finding;
import io.github.gcphase.TimelinePause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Chooses which neighbouring rows, buckets or periods, are merged when there are too many. The last
 * hour of a running JVM, the longest pauses and each finding's span have a share of the rows, and
 * the whole timeline has the rest. Times are from the start of monitoring.
 */
final class MergePlan {
  private static final long HOUR_NANOS = 3_600_000_000_000L;
  private static final int MAX_PAUSES = 20;
  private static final int MAX_EPISODES = 16;

  private final boolean live;
  private final Lives lives;
  private final LongestPauses longest;
  private final List<Finding> episodes = new ArrayList<>();

  MergePlan(boolean live, Lives lives, LongestPauses longest) {
    this.live = live;
    this.lives = lives;
    this.longest = longest;
  }

  /** Keeps the alerting episodes, and of too many those that lost the most time. */
  void findingChanged(Finding finding) {
    Finding least = null;
    for (int i = episodes.size() - 1; i >= 0; i--) {
      Finding other = episodes.get(i);
      if (other.untilMillis() < 0 && other.code().equals(finding.code())) {
        episodes.remove(i);
      } else if (least == null || other.lostMillis() < least.lostMillis()) {
        least = other;
      }
    }
    if (!finding.severity().equals("INFO")) {
      if (episodes.size() == MAX_EPISODES) {
        episodes.remove(least);
      }
      episodes.add(finding);
    }
  }

  /**
   * Returns, for each row, whether it is not merged with the next. That leaves at most seven
   * eighths of the capacity.
   */
  boolean[] keptEnds(long[] ends, int capacity) {
    int limit = capacity * 7 / 8;
    // A quarter is left for the whole timeline.
    Selection kept = new Selection(ends, limit * 3 / 4);
    long now = ends[ends.length - 1];
    kept.keep(ends.length - 1);
    for (long restart : lives.restartTimes()) {
      kept.keep(rowAt(ends, ends.length, restart + 1) - 1);
    }
    if (live) {
      // Of 1024 buckets these are 432, and cells of 8.6 s need 420.
      kept.keepSpan(now - HOUR_NANOS, now, capacity * 27 / 64);
    }
    List<TimelinePause> pauses = longest.list();
    int share = capacity / 16;
    int count = Math.min(Math.min(MAX_PAUSES, share / 2), pauses.size());
    for (int i = 0; i < count; i++) {
      // The end is rounded to the microsecond.
      int row = rowAt(ends, ends.length, nanos(pauses.get(i).endMillis()) - 500);
      int side = share / count / 2;
      for (int near = row - side; near < row + side; near++) {
        kept.keep(near);
      }
    }
    int each = kept.room / 2 / Math.max(1, episodes.size());
    for (Finding episode : episodes) {
      long until = episode.untilMillis() < 0 ? now : nanos(episode.untilMillis());
      kept.keepSpan(nanos(episode.sinceMillis()), until, each);
    }
    kept.room += limit - limit * 3 / 4;
    kept.keepSpan(0, now, kept.room);
    return kept.kept;
  }

  /** The first of the rows that ends at or after this time, or their number if none does. */
  static int rowAt(long[] ends, int rows, long time) {
    int found = Arrays.binarySearch(ends, 0, rows, time);
    return found < 0 ? -found - 1 : found;
  }

  private static long nanos(double millis) {
    return Math.round(millis * 1e6);
  }

  /** The ends that are kept so far. */
  private static final class Selection {
    final long[] ends;
    final boolean[] kept;
    int room;

    Selection(long[] ends, int room) {
      this.ends = ends;
      this.room = room;
      kept = new boolean[ends.length];
    }

    void keep(int row) {
      if (row >= 0 && row < kept.length && !kept[row] && room > 0) {
        kept[row] = true;
        room--;
      }
    }

    /**
     * Keeps a span apart from the time around it, and divides it by the finest grid that needs no
     * more rows than these. A cell's width is a power of two, so a wider grid only joins cells.
     */
    void keepSpan(long from, long to, int rows) {
      int first = rowAt(ends, ends.length, from);
      int last = Math.min(rowAt(ends, ends.length, to), ends.length - 1);
      int before = room;
      keep(first - 1);
      keep(last);
      int[] byLevel = new int[Long.SIZE + 1];
      for (int row = first; row < last; row++) {
        byLevel[level(row)] += kept[row] ? 0 : 1;
      }
      int level = byLevel.length;
      for (int left = rows - (before - room); level > 0 && byLevel[level - 1] <= left; ) {
        left -= byLevel[--level];
      }
      for (int row = first; row < last; row++) {
        if (level(row) >= level) {
          keep(row);
        }
      }
    }

    /** A row and the next end in different cells if those are under 2 to this power wide. */
    private int level(int row) {
      return Long.SIZE - Long.numberOfLeadingZeros(ends[row] ^ ends[row + 1]);
    }
  }
}
