package io.github.gcphase.internal.source.vmlog;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.parse.hotspot.HotSpotCollectors;
import io.github.gcphase.internal.parse.hotspot.LogSelection;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The output of {@code VM.flags}, which names the JVM's collector and its settings. */
public record VmFlags(String text) {

  public static VmFlags of(Jcmd jcmd) throws IOException {
    return new VmFlags(jcmd.run("VM.flags"));
  }

  public Collector collector() {
    return HotSpotCollectors.ofFlags(text);
  }

  /**
   * Adds to the user's options the one choice of the JVM's own that advice must know: a heap of 32
   * GB would end compressed oops.
   */
  public String withCompressedOops(String options) {
    String flag = "-XX:+UseCompressedOops";
    return text.contains(flag) ? options + " " + flag : options;
  }

  /** The maximum heap and G1's region size, with all else unknown. */
  public JvmInfo heapSizes() {
    return new JvmInfo(
        UNKNOWN, "", size("MaxHeapSize"), regionBytes(), UNKNOWN, UNKNOWN, List.of());
  }

  long regionBytes() {
    return collector() == Collector.G1 ? size("G1HeapRegionSize") : UNKNOWN;
  }

  private long size(String flag) {
    Matcher size = Pattern.compile("-XX:" + flag + "=(\\d{1,18})").matcher(text);
    return size.find() ? Long.parseLong(size.group(1)) : UNKNOWN;
  }

  /** Returns the {@code -Xlog} selection for this JVM at a detail other than OFF. */
  String selection(Detail detail) {
    // JDK 16 and earlier log string deduplication under gc+stringdedup.
    String deduplication =
        text.contains("-XX:+UseStringDeduplication")
            ? ",gc+stringdedup,stringdedup+phases=debug,stringdedup+phases+start=debug"
            : "";
    return LogSelection.of(collector(), detail) + deduplication;
  }
}
