package io.github.gcphase.internal.parse.legacy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.tools.replay.Logs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Forms that need JDK 7, or that a short run does not give. They are written, not recorded. */
class LegacyLogParserTest {
  @Test
  void cmsWritesConcurrentLinesIntoAPause() throws IOException {
    GcPhaseMXBean bean =
        replay(
            """
            1.000: [GC [1 CMS-initial-mark: 500K(900K)] 600K(1000K), 0.0010000 secs]
            1.001: [CMS-concurrent-mark-start]
            2.000: [GC 2.000: [ParNew (promotion failed): 90K->90K(100K), 0.0200000 secs]2.020: \
            [CMS2.100: [CMS-concurrent-mark: 1.000/1.099 secs] [Times: user=7.00 sys=7.00, real=1.10 secs]
             (concurrent mode failure): 890K->400K(900K), 0.4800000 secs] 980K->400K(1000K), \
            [CMS Perm : 20K->20K(64K)], 0.5000000 secs] [Times: user=0.50 sys=0.01, real=0.50 secs]
            """);
    assertThat(Logs.kinds(bean)).containsExactly("CONCURRENT_MARK", "FULL");
    assertThat(bean.getTotalPauseMillis()).isEqualTo(501);
    assertThat(bean.getTotalPauseUserMillis()).isEqualTo(500);
    assertThat(bean.getEvacuationFailureCount()).isOne();
    assertThat(bean.getLastHeapAfterBytes()).isEqualTo(400 << 10);
    assertThat(bean.getMetaspaceUsedBytes()).as("the permanent generation").isEqualTo(-1);
  }

  @Test
  void g1WritesConcurrentLinesIntoAPause() throws IOException {
    GcPhaseMXBean bean =
        replay(
            """
            1.000: [GC pause (young) (initial-mark) 20M->10M(64M), 0.0100000 secs]
            1.010: [GC concurrent-root-region-scan-start]
            1.020: [GC pause (young)1.021: [GC concurrent-root-region-scan-end, 0.0110000 secs]
            1.021: [GC concurrent-mark-start]
             30M->12M(64M), 0.0200000 secs]
            1.100: [Full GC 60M->9M(64M), 0.3000000 secs]
            1.400: [GC concurrent-mark-abort]
            """);
    assertThat(Logs.kinds(bean)).containsExactly("YOUNG", "YOUNG", "FULL", "CONCURRENT_MARK");
    assertThat(bean.getTotalPauseMillis()).isEqualTo(330);
    assertThat(bean.getConcurrentMarkAbortCount()).isOne();
  }

  @Test
  void jdk7MarksAFailedScavengeAndAbbreviatesTheExplicitCause() throws IOException {
    GcPhaseMXBean bean =
        replay(
            """
            1.000: [GC-- [PSYoungGen: 90K->90K(100K)] 900K->990K(1000K), 0.0100000 secs]
            2.000: [Full GC (System) [PSYoungGen: 90K->0K(100K)] [PSOldGen: 900K->300K(900K)] \
            990K->300K(1000K) [PSPermGen: 20K->20K(64K)], 0.2000000 secs]
            """);
    assertThat(bean.getEvacuationFailureCount()).isOne();
    assertThat(bean.getLastCause()).isEqualTo("System.gc()");
    assertThat(bean.getLastHeapAfterBytes()).isEqualTo(300 << 10);
  }

  @Test
  void aPauseThatLacksItsStartOrItsEndIsCountedAndShown() throws IOException {
    GcPhaseMXBean bean =
        replay(
            """
            1.000: [GC 1.000: [ParNew: 90K->10K(100K), 0.0100000 secs] 190K->
            2.000: [GC 2.000: [ParNew: 90K->10K(100K), 0.0200000 secs] 190K->110K(1000K), 0.0210000 secs]
            110K(1000K), 0.0310000 secs]
            """);
    assertThat(bean.getTotalPauseMillis()).isEqualTo(21);
    assertThat(bean.getLostEventCount()).isEqualTo(2);
    assertThat(bean.getStatus()).startsWith("DEGRADED").contains("1.000: [GC 1.000: [ParNew");
  }

  @Test
  void aStopWithNoPauseInItIsAnotherSafepoint() throws IOException {
    GcPhaseMXBean bean =
        replay(
            """
            1.000: [GC 190K->110K(1000K), 0.0100000 secs]
            1.011: Total time for which application threads were stopped: 0.0110000 seconds
            2.000: Total time for which application threads were stopped: 0.2500000 seconds
            """);
    assertThat(bean.getTotalPauseMillis()).isEqualTo(10);
    assertThat(bean.getOtherSafepointCount()).isOne();
    assertThat(bean.getTotalOtherSafepointMillis()).isEqualTo(250);
  }

  @Test
  void generationsHaveTheirSizesAndOnlyAPrintoutGivesTheirLimits() {
    List<Event> events =
        events(
            """
            1.000: [GC 1.000: [ParNew: 90K->10K(100K), 0.0100000 secs] 190K->120K(1000K), 0.0110000 secs]
            2.000: [GC [1 CMS-initial-mark: 500K(900K)] 600K(1000K), 0.0010000 secs]
            Heap after GC invocations=1 (full 0):
             par new generation   total 100K, used 10K [0x00100000, 0x00119000, 0x00200000)
             concurrent mark-sweep generation total 900K, used 500K [0x00200000, 0x002e1000, 0x00400000)
             concurrent-mark-sweep perm gen total 64K, used 30K [0x00400000, 0x00410000, 0x00420000)
            3.000: [Full GC 3.000: [CMS: 890K->400K(900K), 0.4800000 secs] 980K->400K(1000K), \
            [CMS Perm : 30K->20K(64K)], 0.5000000 secs]
            """);
    assertThat(events)
        .containsSubsequence(
            new Event.MemoryUse(MemoryArea.OLD_GENERATION, 110 << 10, 900 << 10, -1),
            new Event.HeapDetail(1000 << 10, 100 << 10, 110 << 10),
            new Event.HeapDetail(1000 << 10, 500 << 10, 500 << 10),
            new Event.MemoryUse(MemoryArea.PERM_GEN, 20 << 10, 64 << 10, 128 << 10),
            new Event.MemoryUse(MemoryArea.OLD_GENERATION, 400 << 10, 900 << 10, 2 << 20),
            new Event.HeapDetail(1000 << 10, 890 << 10, 400 << 10))
        .anyMatch(e -> e instanceof Event.Jvm jvm && jvm.info().maxHeapBytes() == 3 << 20);
  }

  private static List<Event> events(String log) {
    List<Event> events = new ArrayList<>();
    LegacyLogParser parser = new LegacyLogParser(events::add);
    log.lines().forEach(line -> parser.line(line.getBytes(UTF_8), 0, line.length()));
    parser.finish();
    return events;
  }

  private static GcPhaseMXBean replay(String log) throws IOException {
    return Logs.replay(log).bean();
  }
}
