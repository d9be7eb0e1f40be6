package io.github.gcphase.internal.tools.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Jdk;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.InflaterInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
  @TempDir Path folder;

  private static final String WORKLOAD = DemoWorkload.class.getName();
  private static final Pattern PROGRESS = Pattern.compile(" (\\d+)%  about .* Phase ");

  @Test
  void showsEachKindOfCollectionAndEndsByItself() throws IOException {
    Path page = folder.resolve("demo.html");
    // The other test runs it on the current JDK.
    String java = Iterables.getLast(Jdk.hosts()).tool("java");
    try (Child demo = Child.start(List.of(java, "-jar", Child.JAR, "demo", "--report=" + page))) {
      ProcessHandle child = childOf(demo);
      assertThat(demo.awaitExit()).isZero();
      assertThat(demo.err()).isEmpty();
      assertThat(demo.out())
          .containsSubsequence(
              "127.0.0.1:",
              "YOUNG took",
              "Object Copy",
              // Six dropped buffers, and the object array that stays.
              "objects 7, candidates 6, reclaimed 6",
              "1. byte[] from " + WORKLOAD + ".placeOrders:" + lineOf("ORDERS.add("),
              ", held by static " + WORKLOAD + ".ORDERS",
              "CONCURRENT_MARK took",
              "Pause Remark",
              "MAJOR paused",
              "FULL took",
              "Phase 1: Mark live objects",
              "jconsole -pluginpath ")
          .containsPattern("(?s)should change\\?\\s+(WARNING|CRITICAL) [A-Z_]+: .*\\d.*\\.\\s*$")
          .doesNotContain("\033");
      assertThat(PROGRESS.matcher(demo.out()).results().map(m -> Integer.valueOf(m.group(1))))
          .hasSizeGreaterThan(1)
          .isSorted()
          .allMatch(percent -> percent < 100);
      assertThat(dataOf(page)).contains("gcphase demo", "\"findings\":[{");
      assertThat(child.isAlive()).isFalse();
      assertThat(folders(demo, child)).isEmpty();
    }
  }

  @Test
  void killedItLeavesNeitherItsChildNorFiles() throws IOException {
    try (Child demo = Child.gcphase("demo", "--stay")) {
      ProcessHandle child = childOf(demo);
      try {
        Await.until("both JVMs have a log folder", () -> folders(demo, child).size() == 2);
        demo.process().toHandle().destroyForcibly();
        // An orphan that nobody has reaped yet counts as alive, but has no command any more.
        Await.until("the child ends", () -> child.info().command().isEmpty());
        assertThat(folders(demo, child)).isEmpty();
      } finally {
        child.destroyForcibly();
      }
    }
  }

  private static int lineOf(String code) throws IOException {
    String source =
        Files.readString(Path.of("src/main/java", WORKLOAD.replace('.', '/') + ".java"));
    return (int) source.substring(0, source.indexOf(code) + 1).lines().count();
  }

  private static String dataOf(Path page) throws IOException {
    Matcher data = Pattern.compile("id=\"data\"[^>]*>([^<]+)").matcher(Files.readString(page));
    assertThat(data.find()).isTrue();
    byte[] deflated = Base64.getDecoder().decode(data.group(1));
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(deflated))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static ProcessHandle childOf(Child demo) throws IOException {
    demo.awaitOut("is read over JMX");
    return Iterables.getOnlyElement(demo.process().children().toList());
  }

  private static List<Path> folders(Child demo, ProcessHandle child) throws IOException {
    Path memory = Path.of("/dev/shm");
    String ours = "gcphase.*-(" + demo.pid() + "|" + child.pid() + ")-.*";
    try (Stream<Path> all =
        Files.list(
            Files.isWritable(memory) ? memory : Path.of(System.getProperty("java.io.tmpdir")))) {
      return all.filter(path -> path.getFileName().toString().matches(ours)).toList();
    }
  }
}
