package io.github.gcphase.internal.source.remote;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Suppliers;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** JVMs to watch, which have no agent and no flag for it. */
final class Targets {
  static final Supplier<Path> CLASSES = Suppliers.memoize(Targets::compile);

  private static final Pattern OUTPUT = Pattern.compile("file=(\\S*gcphase-serve-\\S*)");

  private static final Pattern PHASE_START =
      Pattern.compile("\\[info *\\]\\[gc,phases,start *\\] GC\\(\\d+\\) +(.+)");

  private Targets() {}

  static Host start(Jdk jdk, String... flags) throws IOException {
    List<String> all = new ArrayList<>(List.of("-Xmn16m", "-cp", CLASSES.get().toString()));
    all.addAll(List.of(flags));
    return ready(Host.start(Host.command(jdk, all, OldWorkload.class)));
  }

  static Host ready(Host host) throws IOException {
    host.run("gc 0");
    return host;
  }

  /** Leaves the JVM stopped inside a phase of a full collection, as its witness shows. */
  static void stopInFullCollection(Host host, Witness witness) throws IOException {
    stopWhere(host, () -> !runningPhase(witness).isEmpty());
  }

  /** The same, where the log of {@code serve} also ends with the start of that phase. */
  static void stopInLoggedPhase(Host host, Witness witness) throws IOException {
    // A line goes to one output after the other, and the signal must not fall between the two.
    Path log = outputs(host.child().pid()).get(0);
    stopWhere(
        host,
        () -> {
          String phase = runningPhase(witness);
          return !phase.isEmpty() && Files.readString(log).endsWith(phase + "\n");
        });
  }

  /** The top-level phase that has started and not ended in the witness's log, or empty text. */
  static String runningPhase(Witness witness) throws IOException {
    String phase = "";
    for (String line : witness.lines()) {
      Matcher start = PHASE_START.matcher(line);
      if (start.find()) {
        phase = start.group(1);
      } else if (line.contains(") " + phase + " ")) {
        phase = "";
      }
    }
    return phase;
  }

  /** Stops the JVM among full collections, again and again until the condition holds. */
  static void stopWhere(Host host, Callable<Boolean> condition) {
    Await.until(
        "the JVM is stopped at the right place",
        () -> {
          host.begin("gc 3");
          stop(host.child());
          if (condition.call()) {
            return true;
          }
          signal(host.child(), "CONT");
          return false;
        });
  }

  /** Returns when every thread has stopped. */
  static void stop(Child child) throws IOException {
    signal(child, "STOP");
    Await.untilAsserted(
        () -> {
          try (Stream<Path> threads = Files.list(Path.of("/proc/" + child.pid() + "/task"))) {
            for (Path thread : threads.toList()) {
              assertThat(Files.readString(thread.resolve("stat"))).contains(") T ");
            }
          }
        });
  }

  static void signal(Child child, String name) throws IOException {
    try (Child kill = Child.start(List.of("sh", "-c", "kill -" + name + " " + child.pid()))) {
      assertThat(kill.awaitExit()).isZero();
    }
  }

  static String jcmd(long pid, String... command) throws IOException {
    List<String> words = new ArrayList<>(List.of(Jdk.current().tool("jcmd"), Long.toString(pid)));
    words.addAll(List.of(command));
    try (Child jcmd = Child.start(words)) {
      assertThat(jcmd.awaitExit()).as(jcmd.err()).isZero();
      return jcmd.out();
    }
  }

  /** The files of the JVM's outputs that a {@code serve} or {@code watch} added. */
  static List<Path> outputs(long pid) throws IOException {
    return OUTPUT
        .matcher(jcmd(pid, "VM.log", "list"))
        .results()
        .map(m -> Path.of(m.group(1)))
        .toList();
  }

  private static Path compile() {
    // A folder for each test JVM, since another's children may be loading their classes.
    Path classes =
        Path.of("target", "java8-classes-" + ProcessHandle.current().pid()).toAbsolutePath();
    String source = "src/test/java/" + OldWorkload.class.getName().replace('.', '/') + ".java";
    int exit =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "--release",
                "8",
                "-Xlint:-options",
                "-proc:none",
                "-d",
                classes.toString(),
                source);
    assertThat(exit).isZero();
    return classes;
  }
}
