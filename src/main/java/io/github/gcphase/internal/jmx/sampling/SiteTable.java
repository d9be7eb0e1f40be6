package io.github.gcphase.internal.jmx.sampling;

import io.github.gcphase.internal.core.text.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedStackTrace;

/** Adds up one kind of event by site, in bounded memory, and formats the largest sites. */
abstract class SiteTable implements Consumer<RecordedEvent> {
  private static final int MAX_SITES = 2000;
  private static final int SHOWN_SITES = 10;

  /** One site's amounts, and the stack and type that most of them had. */
  private static final class Row {
    final LongSummaryStatistics amounts = new LongSummaryStatistics();
    Site site;
    String type = "";
    long lead;

    Row(Site site) {
      this.site = site;
    }

    /** Boyer and Moore's majority vote, weighted by amount. */
    void add(Site from, String ofType, long amount) {
      amounts.accept(amount);
      lead += from.equals(site) && ofType.equals(type) ? amount : -amount;
      if (lead < 0) {
        site = from;
        type = ofType;
        lead = -lead;
      }
    }
  }

  final LongSummaryStatistics total = new LongSummaryStatistics();
  private long ownAmount;
  private final Map<String, Row> rows = new HashMap<>();

  /** The events of one chunk share their stack traces. */
  private final Map<RecordedStackTrace, Site> sites = new WeakHashMap<>();

  /** The JFR settings that give these events, such as {@code jdk.SystemGC#enabled=true}. */
  abstract List<String> settings();

  /** The result's first line, for a time such as "5 s". */
  abstract String heading(String span);

  abstract String figures(LongSummaryStatistics amounts, String type);

  /** Sites with a smaller share of the total are summed, and not listed. */
  double leastShare() {
    return 0;
  }

  static List<String> withStackTraces(String event) {
    return List.of(event + "#enabled=true", event + "#stackTrace=true");
  }

  final Site site(RecordedEvent event) {
    return sites.computeIfAbsent(event.getStackTrace(), Site::of);
  }

  final void add(String key, Site site, String type, long amount) {
    total.accept(amount);
    // JFR's commands also allocate on a thread with no Java stack.
    if (site.own() || (site.place().isEmpty() && type.startsWith("jdk.jfr."))) {
      ownAmount += amount;
    } else if (rows.size() < MAX_SITES || rows.containsKey(key)) {
      rows.computeIfAbsent(key, unused -> new Row(site)).add(site, type, amount);
    }
  }

  SampleResult result(String span) {
    List<Row> largest =
        rows.values().stream()
            .filter(row -> row.amounts.getSum() >= leastShare() * total.getSum())
            .sorted(Comparator.comparingLong(row -> -row.amounts.getSum()))
            .limit(SHOWN_SITES)
            .toList();
    StringBuilder text = new StringBuilder(heading(span)).append('\n');
    long others = total.getSum() - ownAmount;
    String suspect = "";
    for (Row row : largest) {
      String figures = figures(row.amounts, row.type);
      text.append('\n').append(figures).append('\n').append(row.site.frames());
      others -= row.amounts.getSum();
      if (suspect.isEmpty() && !row.site.place().isEmpty()) {
        suspect = row.site.place() + " (" + figures + ")";
      }
    }
    if (others > 0) {
      text.append('\n').append(share(others)).append(" at other sites\n");
    }
    if (ownAmount > 0) {
      text.append('\n').append(share(ownAmount)).append(" by gcphase, JFR and JMX themselves\n");
    }
    return new SampleResult(text.toString(), suspect);
  }

  final String share(long amount) {
    double percent = 100.0 * amount / Math.max(1, total.getSum());
    return percent < 0.1 ? "Under 0.1%" : Text.percent(percent);
  }
}
