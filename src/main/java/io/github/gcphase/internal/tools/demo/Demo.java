package io.github.gcphase.internal.tools.demo;

import io.github.gcphase.CollectionSummary;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.tools.client.Access;
import io.github.gcphase.internal.tools.client.Connection;
import io.github.gcphase.internal.tools.client.PidReader;
import io.github.gcphase.internal.tools.client.Target;
import io.github.gcphase.internal.tools.client.TargetReader;
import io.github.gcphase.internal.tools.demo.DemoWorkload.Step;
import io.github.gcphase.internal.tools.report.Report;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a child JVM run three kinds of collection and leak, and prints what gcphase recorded of
 * each.
 */
public final class Demo {
  private final DemoPrinter printer = new DemoPrinter();
  private final Path jar;
  private final @Nullable Path report;
  private final ChildJvm child;
  private final TargetReader pidReader;
  private volatile boolean interrupted;

  private Demo(Path jar, @Nullable Path report, ChildJvm child) {
    this.report = report;
    this.jar = jar;
    this.child = child;
    this.pidReader = new PidReader(child.pid());
  }

  /**
   * Runs the demo on standard output.
   *
   * @param stay whether the child then runs on, until this process is ended
   * @param report the page to write, or null for a temporary file
   */
  public static void run(boolean stay, @Nullable Path report) throws IOException {
    Path jar = jar();
    try (ChildJvm child = new ChildJvm(jar)) {
      Demo demo = new Demo(jar, report, child);
      Runtime.getRuntime().addShutdownHook(new Thread(demo::stop));
      try {
        demo.runSteps(stay);
      } catch (IOException e) {
        // Ctrl-C ends the child too, which is no failure.
        if (!demo.interrupted) {
          throw e;
        }
      }
    }
  }

  private void runSteps(boolean stay) throws IOException {
    printer.print(
        "JVM " + child.pid() + " runs a real workload on G1, with -javaagent:gcphase.jar.");
    String address = child.awaitAddress();
    printer.print(
        "Its bean " + GcPhaseMXBean.OBJECT_NAME + " is read over JMX at " + address + ".");
    try (Connection client = new Connection(Target.parse(address), Access.OPEN);
        pidReader) {
      young(client);
      leak();
      marking(client);
      full(client);
      child.run(Step.UNTIL_FINDING);
      GcPhaseMXBean bean = client.read();
      printCommands(stay, writeReport(bean));
      printFinding(bean);
    }
    if (stay) {
      child.run(Step.STAY);
    }
  }

  private void young(Connection client) throws IOException {
    printer.heading("1. Where did a young pause's time go?");
    printer.print("The application drops large byte arrays, and keeps one large object array.");
    child.run(Step.YOUNG);
    printer.tree(latest(client, "YOUNG"));
    printer.humongous(client.read());
  }

  private void leak() throws IOException {
    printer.heading("2. Which line of code leaks?");
    printer.print("Beside its garbage and a bounded cache, it now keeps every order. Sampling ...");
    printer.sample(child.run(Step.LEAK));
  }

  private void marking(Connection client) throws IOException {
    printer.heading("3. How much of a concurrent marking stopped the application?");
    child.run(Step.MARK);
    printer.tree(latest(client, "CONCURRENT_MARK"));
  }

  private void full(Connection client) throws IOException {
    printer.heading("4. Is it hung, and how much longer?");
    printer.print("The heap grows. A first full collection gives the basis for an estimate.");
    // The first read attaches, which a paused JVM would not answer.
    pidReader.read();
    child.run(Step.FILL);
    child.run(Step.FULL);
    printer.print(
        "That took "
            + Text.brief(latest(client, "FULL").durationMillis())
            + ". The heap grows again, and here is the next.",
        "A JVM cannot answer in its own pause, so this estimate is made from outside.");
    child.run(Step.FILL);
    child.run(
        Step.FULL,
        () -> {
          GcPhaseMXBean now = pidReader.read();
          // G1 numbers the phases of a full collection, and of no other.
          if (now.getCurrentPhase().startsWith("Phase ")) {
            printer.progress(now);
          }
        });
    printer.tree(latest(client, "FULL"));
  }

  private Path writeReport(GcPhaseMXBean bean) throws IOException {
    Path page = report != null ? report : Files.createTempFile("gcphase-demo-", ".html");
    Report.ofBean(bean, "gcphase demo").writePage(page);
    return page;
  }

  private void printFinding(GcPhaseMXBean bean) throws IOException {
    printer.heading("What is wrong, and what should change?");
    List<Finding> findings = FindingText.ranked(bean.getFindings().values());
    if (findings.isEmpty()) {
      throw new IOException("the bean shows no finding");
    }
    // On a busy machine CPU_STARVED can rank above what the workload itself causes.
    printer.finding(
        findings.stream()
            .filter(finding -> finding.code().equals("EXPLICIT_GC"))
            .filter(finding -> !finding.severity().equals("INFO"))
            .findFirst()
            .orElse(findings.get(0)));
  }

  private void printCommands(boolean stay, Path page) {
    String pid = stay ? Long.toString(child.pid()) : "PID";
    Path here = Path.of("").toAbsolutePath();
    String path = (jar.startsWith(here) ? here.relativize(jar) : jar).toString();
    String typed = path.contains(" ") ? '"' + path + '"' : path;
    printer.heading("Look for yourself");
    printer.print("The report of this run: " + page.toAbsolutePath());
    printer.print(
        stay
            ? "The JVM runs on, with a full collection every half minute, until Ctrl-C."
            : "Run this again with --stay (Maven: -Ddemo.args=--stay) to keep the JVM running.",
        "Then, in another terminal:",
        "",
        "  jconsole -pluginpath " + typed + " " + pid,
        "  java -jar " + typed + " watch " + pid,
        "  java -jar " + typed + " diagnose " + pid);
  }

  private void stop() {
    interrupted = true;
    pidReader.close();
    child.close();
  }

  private static CollectionSummary latest(Connection client, String kind) throws IOException {
    return client.read().recentCollections(Model.LIVE_HISTORY).stream()
        .filter(collection -> collection.kind().equals(kind))
        .findFirst()
        .orElseThrow(() -> new IOException("the bean shows no " + kind + " collection"));
  }

  private static Path jar() throws IOException {
    try {
      Path jar = Path.of(Demo.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (!Files.isRegularFile(jar)) {
        throw new IOException("the demo needs the packaged jar: java -jar gcphase.jar demo");
      }
      return jar;
    } catch (URISyntaxException e) {
      throw new IOException(e);
    }
  }
}
