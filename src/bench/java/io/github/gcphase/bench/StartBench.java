package io.github.gcphase.bench;

import com.google.common.base.Splitter;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The delay that an agent adds before {@code main}. */
public final class StartBench {
  private static final int ROUNDS = 21;

  private StartBench() {}

  static void run() throws Exception {
    Path rules =
        Files.writeString(Files.createTempFile("rules", ".yaml"), "rules:\n- pattern: \".*\"\n");
    String exporter =
        Splitter.on(File.pathSeparator)
            .splitToStream(System.getProperty("java.class.path"))
            .filter(jar -> jar.contains("jmx_prometheus_javaagent"))
            .findFirst()
            .orElseThrow();
    Rounds ours = new Rounds();
    Rounds theirs = new Rounds();
    for (int i = 0; i < ROUNDS; i++) {
      double bare = millisToMain(List.of());
      ours.add(millisToMain(List.of("-javaagent:" + Child.JAR)) - bare);
      theirs.add(
          millisToMain(
                  List.of(
                      "-javaagent:" + exporter + "=127.0.0.1:" + Child.freePort() + ":" + rules))
              - bare);
    }
    Files.delete(rules);
    System.out.printf(
        Locale.ROOT,
        "gcphase adds %.0f ms, the JMX exporter %.0f ms%n",
        ours.median(),
        theirs.median());
    ours.over(theirs).printAtMost("delay before main, over the JMX exporter", 0.2);
  }

  /** Both processes read the machine's one monotonic clock. */
  private static double millisToMain(List<String> flags) throws Exception {
    ProcessBuilder command = Host.command(Jdk.current(), flags, StartBench.class);
    command.command().remove("-XX:TieredStopAtLevel=1");
    long start = System.nanoTime();
    try (Child child = Child.start(command)) {
      child.process().waitFor();
      return (Long.parseLong(child.out().strip()) - start) / 1e6;
    }
  }

  public static void main(String[] args) {
    System.out.println(System.nanoTime());
    System.exit(0);
  }
}
