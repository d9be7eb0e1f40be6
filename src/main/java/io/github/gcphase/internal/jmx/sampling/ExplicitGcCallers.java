package io.github.gcphase.internal.jmx.sampling;

import io.github.gcphase.internal.core.text.Text;
import java.util.List;
import java.util.LongSummaryStatistics;
import jdk.jfr.consumer.RecordedEvent;

/** Counts the calls of System.gc() by caller. */
final class ExplicitGcCallers extends SiteTable {
  private static final String EVENT = "jdk.SystemGC";

  @Override
  List<String> settings() {
    return withStackTraces(EVENT);
  }

  @Override
  public void accept(RecordedEvent event) {
    if (event.getEventType().getName().equals(EVENT)) {
      Site site = site(event);
      add(site.frames(), site, "", 1);
    }
  }

  @Override
  String heading(String span) {
    return Text.counted(total.getCount(), "call") + " of System.gc() in " + span + ".";
  }

  @Override
  String figures(LongSummaryStatistics calls, String type) {
    return Text.counted(calls.getCount(), "call");
  }
}
