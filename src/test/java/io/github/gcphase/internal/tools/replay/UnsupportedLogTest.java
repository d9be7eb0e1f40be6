package io.github.gcphase.internal.tools.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The inputs were written for this test, in the form that each program prints. */
class UnsupportedLogTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[0.1s] GC(0) Pause Incremental GC (Collect on allocation) 4.00M->2.00M 1.000ms|GraalVM|-Xlog",
        "[0.1s] GC(0) Full GC (Collect on allocation) 4.00M->2.00M 1.000ms|GraalVM|-Xlog",
        "[Full GC (CollectOnAllocation) 9K->1K, 0.0010000 secs]|GraalVM|-Xlog",
        "<gc-op id=\"9\" type=\"heartbeat\" contextid=\"3\">|metronome|-Xgcpolicy:gencon",
        "<af type=\"nursery\" id=\"1\" intervalms=\"0.000\">|IBM J9|-Xverbosegclog",
        "<AF[1]: Allocation Failure. need 16 bytes, 0 ms since last AF>|IBM J9|-Xverbosegclog",
        "1.000: [Pause Init Mark, 0.100 ms]|Shenandoah on JDK 8|JDK 11",
        "1.000: Total time for which application threads were stopped: 0.1 seconds|safepoint|-XX:+PrintGCDetails",
        "JAVA PROFILE 1.0.2|heap dump|-Xlog",
        "7z\274\257|7-Zip|7z x"
      })
  void isNamedWithARemedy(String text, String name, String remedy) throws IOException {
    byte[] bytes = (text + "\n").getBytes(ISO_8859_1);
    for (byte[] form :
        List.of(bytes, Logs.gzip(bytes), ArchivesTest.zip(Map.of("a", bytes, "b", new byte[9])))) {
      assertThatIOException()
          .isThrownBy(() -> Logs.replay(form))
          .withMessageContainingAll(name, remedy);
    }
  }
}
