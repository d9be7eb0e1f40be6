package io.github.gcphase.internal.tools.cli;

import io.github.gcphase.internal.tools.check.Check;
import io.github.gcphase.internal.tools.check.Rules;
import io.github.gcphase.internal.tools.check.Severity;
import io.github.gcphase.internal.tools.check.Verdict;
import io.github.gcphase.internal.tools.sources.LiveReader;
import io.github.gcphase.internal.tools.sources.SourceReader;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description = {
      "Judges a JVM as a plugin for Nagios or Icinga, or a file as a gate in a build.",
      "A running JVM is judged as it is now. A file or a range is judged whole: a finding counts even"
          + " if it cleared, and the Recent attributes cover all of it. Of several JVMs, the worst"
          + " decides."
    },
    customSynopsis =
        "gcphase check SOURCE... [--findings] [-A ATTRIBUTE [-w RANGE] [-c RANGE]]... [OPTION]...",
    footer = {
      "%nA RANGE is [@][START:][END] and alerts outside, or with @ inside: 10 is 0 to 10, 10: is 10"
          + " and up, ~:10 is up to 10. With no -A and no --findings it checks these, for a file"
          + " or a range without their ranges:",
      "  --findings",
      "  -A RecentPauseMaxMillis -w 500 -c 2000",
      "  -A RecentPausePercent -w 10 -c 25",
      "  -A RecentFullCollectionCount",
      "%n--pause-threshold T stands for -A RecentPauseMaxMillis -w T. Through serve, that"
          + " attribute's ranges also apply to a pause that has not ended."
    },
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:OK: nothing alerts.",
      "1:WARNING: a WARNING finding, or a -w range alerts.",
      "2:CRITICAL: a CRITICAL finding, a -c range, or an ending with a full heap; or the JVM is"
          + " down, out of reach or does not answer in time.",
      "3:UNKNOWN: a value is -1 and nothing else alerts; a wrong argument or --help; a file that"
          + " cannot be read; no bean, a refused login or a TLS failure."
    },
    sortOptions = false,
    modelTransformer = CheckCommand.CollectErrors.class,
    versionProvider = Main.Version.class,
    exitCodeOnVersionHelp = 3,
    exitCodeOnExecutionException = 3)
final class CheckCommand implements Callable<Integer> {
  private static final int LONGEST_TIMEOUT_SECONDS = 3600;

  private final Rules rules = new Rules();

  @Spec private CommandSpec spec;

  @Option(
      names = {"-t", "--timeout"},
      order = 4,
      paramLabel = "SECONDS",
      description = "CRITICAL if a JVM has not answered by then, from 1 to 3600. Default: 10.")
  private int timeout = 10;

  @Option(
      names = "--findings",
      order = 0,
      description =
          "Takes the state from the findings, and prints the most important one first. An ending"
              + " with a full heap is CRITICAL: in a record, or for 15 minutes in the next JVM.")
  private boolean findings;

  @Parameters(paramLabel = "SOURCE", arity = "1..*", description = SourceOptions.SOURCE)
  private List<String> sources;

  @Mixin private SourceOptions sourceOptions;

  @Option(
      names = {"-h", "--help"},
      order = 5,
      help = true,
      description = "Shows this help.")
  private boolean help;

  @SuppressWarnings("unused") // picocli acts on it.
  @Option(
      names = {"-V", "--version"},
      order = 6,
      versionHelp = true,
      description = "Shows the version.")
  private boolean version;

  @Option(
      names = {"-A", "--attribute"},
      order = 1,
      paramLabel = "ATTRIBUTE",
      description =
          "An attribute, in any letter case, or Degraded, which is 1 while Status says so. A boolean"
              + " is 0 or 1, and text takes no range. May be repeated.")
  void attribute(String name) {
    add(rules::attribute, name);
  }

  @Option(
      names = {"-w", "--warning"},
      order = 2,
      paramLabel = "RANGE",
      description = "The WARNING range of the attribute before it, in its unit.")
  void warning(String range) {
    add(rules::warning, range);
  }

  @Option(
      names = {"-c", "--critical"},
      order = 3,
      paramLabel = "RANGE",
      description = "The CRITICAL range of the attribute before it, in its unit.")
  void critical(String range) {
    add(rules::critical, range);
  }

  @Override
  public Integer call() throws IOException {
    // The line is printed before the connection is closed, which waits if a pause has begun.
    try (LiveReader live = sourceOptions.live(Duration.ofSeconds(timeout), null)) {
      Verdict verdict = verdict(sourceOptions.reader(live));
      spec.commandLine().getOut().println(verdict.line());
      if (help) {
        spec.commandLine().usage(spec.commandLine().getOut());
      }
      return verdict.severity().exitCode();
    }
  }

  private Verdict verdict(SourceReader reader) {
    if (help) {
      return new Verdict(Severity.UNKNOWN, "help was asked for, so nothing was checked");
    }
    List<Exception> errors = spec.commandLine().getParseResult().errors();
    if (!errors.isEmpty()) {
      return new Verdict(Severity.UNKNOWN, errors.get(0).getMessage() + " (see --help)");
    }
    if (timeout < 1 || timeout > LONGEST_TIMEOUT_SECONDS) {
      return new Verdict(
          Severity.UNKNOWN, "-t must be from 1 to " + LONGEST_TIMEOUT_SECONDS + " seconds");
    }
    if (findings) {
      rules.requireFindings();
    }
    rules.pauseThreshold(reader.pauseThreshold());
    return Check.run(reader, sources, rules);
  }

  private void add(Consumer<String> part, String text) {
    try {
      part.accept(text);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }

  /** Leaves a bad argument to {@link #call}: picocli's own exit code would read as CRITICAL. */
  static final class CollectErrors implements IModelTransformer {
    @Override
    public CommandSpec transform(CommandSpec command) {
      command.parser().collectErrors(true).overwrittenOptionsAllowed(true);
      return command;
    }
  }
}
