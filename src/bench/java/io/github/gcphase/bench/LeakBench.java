package io.github.gcphase.bench;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.github.gcphase.internal.jmx.sampling.RecordedSites;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import jdk.jfr.consumer.RecordingFile;

/**
 * Scores leak suspects on {@link LeakPrograms}: from the live bean, from a recording of the same
 * time, and by JMC's rules on that recording. {@code -Dgcphase.leaks=REGEX} selects programs.
 */
public final class LeakBench {
  private static final String SECONDS = "25";
  private static final int AT_ONCE = 4;

  /** JMC warns of each field of a newer JDK that it does not know. */
  private static final Logger JMC_LOG = Logger.getLogger("org.openjdk.jmc");

  /** A program, and patterns for its true site and holder; empty if it does not leak. */
  private record Program(String name, String site, String holder) {
    Program(String name, String holder) {
      this(name, holder.isEmpty() ? "" : name, holder);
    }
  }

  private static final List<Program> PROGRAMS =
      List.of(
          new Program("staticMap", "CARTS"),
          new Program("listener", "listeners"),
          new Program("threadLocal", "threadLocals"),
          new Program("queue", "MAIL"),
          new Program("tomcat", "doGet", "sessions"),
          new Program("classLoader", "Plugin\\.<clinit>", "PLUGINS"),
          new Program("keyWithoutEquals", "Key\\.<init>", "seen"),
          new Program("timeoutNotCancelled", "workQueue|timeouts"),
          new Program("someNotRemoved", "IN_FLIGHT"),
          new Program("linkedHistory", "lastEntry"),
          new Program("onlyCache", ""),
          new Program("randomEviction", ""),
          new Program("warmUp", ""),
          new Program("softCache", ""),
          new Program("batch", ""),
          new Program("tomcatLogOut", ""),
          // The last, so that it runs alone: it takes a whole core.
          new Program("thousandth", "CARTS"));

  /** One way of naming suspects. */
  private static final class Score {
    int leaks;
    int sites;
    int holders;
    int healthy;
    int falseSuspects;

    String add(Program program, String suspect) {
      if (program.site().isEmpty()) {
        healthy++;
        falseSuspects += suspect.isEmpty() ? 0 : 1;
        return suspect.isEmpty() ? "none" : "FALSE SUSPECT";
      }
      boolean site = Pattern.compile("from \\S*(" + program.site() + ")").matcher(suspect).find();
      boolean holder =
          Pattern.compile("held by .*\\b(" + program.holder() + ")\\b").matcher(suspect).find();
      leaks++;
      sites += site ? 1 : 0;
      holders += holder ? 1 : 0;
      return (site ? "site" : "NO SITE") + (holder ? ", holder" : ", NO HOLDER");
    }

    @Override
    public String toString() {
      return "true site first in %d of %d, holder in %d; a suspect in %d of %d healthy programs"
          .formatted(sites, leaks, holders, falseSuspects, healthy);
    }
  }

  private final Score live = new Score();
  private final Score file = new Score();
  private final Score jmc = new Score();

  private LeakBench() {}

  static void run() throws Exception {
    JMC_LOG.setLevel(Level.SEVERE);
    Path folder = Files.createTempDirectory("gcphase-leaks");
    try {
      String classPath =
          String.join(
              File.pathSeparator,
              Path.of(LeakBench.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                  .toString(),
              Child.tool("tomcat-embed-core.jar").toString(),
              Child.tool("tomcat-annotations-api.jar").toString(),
              folder.toString());
      String source = "src/test/resources/sampling/TomcatSessions.java";
      assertThat(
              ToolProvider.getSystemJavaCompiler()
                  .run(
                      null,
                      null,
                      null,
                      "-nowarn",
                      "--release",
                      "17",
                      "-cp",
                      classPath,
                      "-d",
                      folder.toString(),
                      source))
          .isZero();
      String chosen = System.getProperty("gcphase.leaks", ".*");
      for (Jdk jdk : Jdk.hosts()) {
        LeakBench bench = new LeakBench();
        for (List<Program> some :
            Lists.partition(
                PROGRAMS.stream().filter(p -> p.name().matches(chosen)).toList(), AT_ONCE)) {
          bench.run(jdk, some, classPath, folder);
        }
        System.out.printf(
            "%s, target 7 of 8, 6 of 8 and none%n  live: %s%n  recording: %s%n  JMC on the recording: %s%n",
            jdk, bench.live, bench.file, bench.jmc);
      }
    } finally {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private void run(Jdk jdk, List<Program> programs, String classPath, Path folder)
      throws Exception {
    List<Child> children = new ArrayList<>();
    try {
      for (Program program : programs) {
        children.add(
            Child.start(
                List.of(
                    jdk.tool("java"),
                    "-XX:+UseG1GC",
                    "-Xmx256m",
                    "-Xmn32m",
                    "-XX:TieredStopAtLevel=1",
                    "-Xlog:disable",
                    "-Djava.io.tmpdir=" + folder,
                    Host.agent(),
                    "-cp",
                    classPath,
                    LeakPrograms.class.getName(),
                    program.name(),
                    SECONDS,
                    folder.resolve(program.name() + ".jfr").toString())));
      }
      for (Child child : children) {
        assertThat(child.awaitExit()).as(child.err()).isZero();
      }
      for (int i = 0; i < programs.size(); i++) {
        score(
            programs.get(i),
            children.get(i).out(),
            folder.resolve(programs.get(i).name() + ".jfr"));
      }
    } finally {
      for (Child child : children) {
        child.close();
      }
    }
  }

  private void score(Program program, String result, Path recording) throws Exception {
    String suspect = result.lines().filter(line -> line.startsWith("1. ")).findFirst().orElse("");
    System.out.printf(
        "%-20s live: %s; recording: %s; JMC: %s%n    %s%n",
        program.name(),
        live.add(program, suspect),
        file.add(program, recorded(recording)),
        jmc.add(program, JmcRules.leakSuspect(recording)),
        suspect.isEmpty()
            ? result.lines().findFirst().orElse("")
            : result.substring(result.indexOf("1. ")).lines().limit(2).toList());
  }

  private static String recorded(Path recording) throws IOException {
    RecordedSites sites = new RecordedSites();
    try (RecordingFile events = new RecordingFile(recording)) {
      while (events.hasMoreEvents()) {
        sites.accept(events.readEvent());
      }
    }
    return sites.suspects().getOrDefault("LIVE_SET_GROWING", "");
  }
}
