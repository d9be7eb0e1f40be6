package io.github.gcphase.internal.tools.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.agent.OptionsParser;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.jmx.Sampler;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that sample a running JVM, and the printing of their results. */
final class SampleOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--leak-suspects",
      paramLabel = "TIME",
      description =
          "Then sample for this long, such as 30s, 2h or 7d, which objects stay alive, and name the code and the field behind a leak. Ctrl-C ends it early.")
  private @Nullable String leakTime;

  @Option(
      names = "--class-histograms",
      description =
          "With --leak-suspects, compare two class histograms instead of using JFR. Each stops the JVM for a full collection.")
  private boolean histograms;

  @Option(
      names = "--allocation-sites",
      paramLabel = "SECONDS",
      description = "Then record for this long where objects are allocated.")
  private @Nullable Integer allocationSeconds;

  @Option(
      names = "--humongous-sites",
      paramLabel = "SECONDS",
      description = "Then record for this long where humongous objects are allocated.")
  private @Nullable Integer humongousSeconds;

  @Option(
      names = "--explicit-gc-callers",
      paramLabel = "SECONDS",
      description = "Then record for this long who calls System.gc().")
  private @Nullable Integer explicitGcSeconds;

  /** Throws {@link ParameterException} if an option is wrong. */
  boolean isRequested() {
    if (histograms && leakTime == null) {
      throw new ParameterException(
          spec.commandLine(),
          "--class-histograms needs --leak-suspects TIME, the time between the two");
    }
    return leakSeconds() + siteSeconds() > 0;
  }

  /** Takes each sample in turn, and states its cost before it starts. */
  void run(GcPhaseMXBean bean, PrintWriter out, PrintWriter progress) {
    if (siteSeconds() > 0 || (leakTime != null && !histograms)) {
      String cost = bean.samplingCost();
      // The sample itself gives the reason for a refusal.
      if (!cost.startsWith(Sampler.NOT_SAMPLED)) {
        cost.lines().map(Text::printable).forEach(progress::println);
      }
    }
    sites("allocations", allocationSeconds, bean::sampleAllocationSites, out, progress);
    sites("humongous allocations", humongousSeconds, bean::sampleHumongousSites, out, progress);
    sites("calls of System.gc()", explicitGcSeconds, bean::sampleExplicitGcCallers, out, progress);
    if (leakTime != null) {
      print(out, histograms ? histograms(bean, progress) : leaks(bean, out, progress));
    }
  }

  private String histograms(GcPhaseMXBean bean, PrintWriter progress) {
    progress.println(
        "Taking two class histograms, "
            + Text.brief(1000.0 * leakSeconds())
            + " apart. Each stops the JVM for a full collection, which can take seconds for each GB in use ...");
    String first = bean.compareClassHistograms();
    if (first.startsWith(Sampler.NOT_SAMPLED)) {
      return first;
    }
    Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(leakSeconds()));
    return bean.compareClassHistograms();
  }

  private String leaks(GcPhaseMXBean bean, PrintWriter out, PrintWriter progress) {
    progress.println(
        "Sampling for leaks for "
            + Text.brief(1000.0 * leakSeconds())
            + ". If objects accumulate, finding their holder then stops the JVM once, for less than pauseThreshold ...");
    String started = bean.startLeakSampling(leakSeconds());
    if (started.startsWith(Sampler.NOT_SAMPLED)) {
      return started;
    }
    Thread onCtrlC =
        new Thread(
            () -> {
              // Sampling that ran before this command goes on after it.
              String unused =
                  started.startsWith(Sampler.LEAK_STARTED) ? bean.stopLeakSampling() : "";
              print(out, bean.leakSuspects());
            });
    Runtime.getRuntime().addShutdownHook(onCtrlC);
    Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(leakSeconds()));
    Runtime.getRuntime().removeShutdownHook(onCtrlC);
    return bean.leakSuspects();
  }

  private static void sites(
      String what,
      @Nullable Integer seconds,
      IntFunction<String> operation,
      PrintWriter out,
      PrintWriter progress) {
    if (seconds != null) {
      progress.println("Sampling " + what + " for " + seconds + " s ...");
      print(out, operation.apply(seconds));
    }
  }

  private static void print(PrintWriter out, String result) {
    out.println();
    result.lines().map(Text::printable).forEach(out::println);
    out.flush();
  }

  private long leakSeconds() {
    try {
      return leakTime == null
          ? 0
          : checked(
              "--leak-suspects",
              OptionsParser.time("--leak-suspects", leakTime, "s").toSeconds(),
              Sampler.MAX_LEAK_SECONDS);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          spec.commandLine(), Text.printable(String.valueOf(e.getMessage())), e);
    }
  }

  private long siteSeconds() {
    return checked("--allocation-sites", allocationSeconds, Sampler.MAX_SECONDS)
        + checked("--humongous-sites", humongousSeconds, Sampler.MAX_SECONDS)
        + checked("--explicit-gc-callers", explicitGcSeconds, Sampler.MAX_SECONDS);
  }

  private long checked(String option, @Nullable Number seconds, long max) {
    if (seconds != null && (seconds.longValue() < 1 || seconds.longValue() > max)) {
      throw new ParameterException(
          spec.commandLine(), option + " must be from 1 to " + max + " seconds");
    }
    return seconds == null ? 0 : seconds.longValue();
  }
}
