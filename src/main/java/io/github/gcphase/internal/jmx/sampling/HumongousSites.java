package io.github.gcphase.internal.jmx.sampling;

import io.github.gcphase.internal.core.text.Text;
import java.util.List;
import java.util.LongSummaryStatistics;
import jdk.jfr.consumer.RecordedEvent;

/** Counts humongous allocations by site. None fits in a TLAB, so JFR reports every one. */
final class HumongousSites extends SiteTable {
  static final String OUTSIDE_TLAB = "jdk.ObjectAllocationOutsideTLAB";

  private static final long LARGE_BYTES = 1 << 20;

  private final long humongousBytes;

  /** Takes the size above which an object is humongous, or -1 if the collector has no such size. */
  HumongousSites(long humongousBytes) {
    this.humongousBytes = humongousBytes;
  }

  @Override
  List<String> settings() {
    return withStackTraces(OUTSIDE_TLAB);
  }

  @Override
  public void accept(RecordedEvent event) {
    if (event.getEventType().getName().equals(OUTSIDE_TLAB)) {
      long size = event.getLong("allocationSize");
      if (size > (humongousBytes > 0 ? humongousBytes : LARGE_BYTES)) {
        Site site = site(event);
        String type = Site.typeName(event.getClass("objectClass"));
        add(type + site.frames(), site, type, size);
      }
    }
  }

  @Override
  String heading(String span) {
    String sum = total.getCount() == 0 ? "." : ", " + Text.bytes(total.getSum()) + " in all.";
    return humongousBytes > 0
        ? Text.format(
            "%d humongous allocations (over %s) in %s%s",
            total.getCount(), Text.bytes(humongousBytes), span, sum)
        : Text.format(
            "%d allocations over 1 MiB outside a TLAB in %s%s Only G1 and Shenandoah have humongous objects.",
            total.getCount(), span, sum);
  }

  @Override
  String figures(LongSummaryStatistics sizes, String type) {
    return Text.format(
        "%s in %s of %s%d bytes, %s",
        Text.bytes(sizes.getSum()),
        Text.counted(sizes.getCount(), "allocation"),
        sizes.getMin() == sizes.getMax() ? "" : sizes.getMin() + " to ",
        sizes.getMax(),
        type);
  }
}
