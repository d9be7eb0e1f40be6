package io.github.gcphase.internal.core.timeline;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import java.util.ArrayList;
import java.util.List;

/** Sums pauses by kind of collection and cause, or safepoints by VM operation. */
final class CauseSums {
  /** A JVM uses about ten. Only a damaged log has more than this. */
  private static final int MAX_CAUSES = 64;

  private final List<Total> totals = new ArrayList<>();
  private final Total.Table table;
  private final PeriodSeries periods;

  CauseSums(Total.Table table, PeriodSeries periods) {
    this.table = table;
    this.periods = periods;
  }

  /** Adds pauses that took this long together. */
  void add(String kind, String cause, long pauses, long nanos) {
    periods.add(find(kind, cause).index, pauses, nanos, pauses == 1 ? nanos : UNKNOWN);
  }

  private Total find(String kind, String cause) {
    for (int i = 0; i < totals.size(); i++) {
      Total total = totals.get(i);
      if (total.key.equals(kind) && total.name.equals(cause)) {
        return total;
      }
    }
    if (totals.size() < MAX_CAUSES) {
      totals.add(periods.newTotal(table, kind, cause));
    } else if (totals.size() == MAX_CAUSES) {
      totals.add(periods.newTotal(table, "", "Other causes"));
    }
    return totals.get(totals.size() - 1);
  }
}
