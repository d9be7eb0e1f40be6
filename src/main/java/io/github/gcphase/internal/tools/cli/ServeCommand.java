package io.github.gcphase.internal.tools.cli;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.common.primitives.Longs;
import io.github.gcphase.internal.agent.OptionsParser;
import io.github.gcphase.internal.core.options.DebugLog;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.record.Recorder;
import io.github.gcphase.internal.tools.serve.MetricsServer;
import io.github.gcphase.internal.tools.serve.ServeOutput;
import io.github.gcphase.internal.tools.serve.Service;
import io.github.gcphase.internal.tools.serve.TargetFinder;
import io.github.gcphase.internal.tools.server.BeanServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import javax.management.JMException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "serve",
    customSynopsis = "gcphase serve (PID | --pid-file=FILE | --main=NAME) [OPTIONS] [FLAGS]",
    description = {
      "Serves a running JVM's beans from outside, so that they answer during its pauses.",
      "It needs at least one of --port, --metrics-port, --json and record=DIR. Run it on the JVM's"
          + " machine, as its user or root. The JVM needs no agent, flag or restart."
    },
    footer = {
      "With --pid-file or --main it waits for the JVM, and after each end for the next. The ports"
          + " stay open. Each JVM starts with new totals, and LastEnding says how the last one ended.",
      "Each port serves 64 connections at once; a further one disconnects the oldest. A client has"
          + " 10 s to send an HTTP request and 30 s to read the answer. A JMX socket that is silent"
          + " for 30 s is closed."
    },
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:The JVM of serve PID has ended.",
      "1:It cannot start; standard error says why.",
      "2:The arguments are wrong.",
      "130, 143:A signal stopped it."
    },
    mixinStandardHelpOptions = true)
final class ServeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Mixin private ServerOptions serverOptions;

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "PID",
      description = "The JVM's process id. serve ends when that JVM does.")
  private @Nullable String first;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OPTIONS",
      description =
          "The agent's options, as key=value,... delay has no effect. record is a folder as serve sees it, and dir an absolute path, not a link, as the JVM sees it.")
  private @Nullable String second;

  @Option(
      names = "--pid-file",
      paramLabel = "FILE",
      description = "Follows the JVM whose pid is on the first line of this file, across restarts.")
  private @Nullable Path pidFile;

  @Option(
      names = "--main",
      paramLabel = "NAME",
      description =
          "Follows the JVM that runs this main class, jar or module, across restarts. The package or folder may be left out. For a launcher other than java, or a name in an @argfile, use --pid-file.")
  private @Nullable String main;

  @Option(
      names = "--metrics-port",
      paramLabel = "N",
      description = "Serves Prometheus's text format at /metrics; 0 takes a free port.")
  private @Nullable Integer metricsPort;

  @Option(
      names = "--metrics-bind",
      paramLabel = "ADDRESS",
      description = "Serves the metrics here instead of on 127.0.0.1, with no password.")
  private @Nullable String metricsBind;

  @Option(
      names = "--json",
      description = "Prints one JSON line for each finding, long pause and end of the JVM.")
  private boolean json;

  @Option(
      names = "--auto-sample",
      description = "Lets a finding start the JFR sample that fits it, as autoSample=true does.")
  private boolean autoSample;

  @Override
  public Integer call() throws IOException, JMException {
    TargetFinder finder = finder();
    long pid = finder == null ? pid() : UNKNOWN;
    Options options = options(finder == null ? second : first);
    if (metricsBind != null && metricsPort == null) {
      throw mistake("--metrics-bind needs --metrics-port");
    }
    Path record = options.record();
    if (record != null) {
      Recorder.requireWritable(record);
    }
    boolean needsJmx =
        serverOptions.isRequested() || (metricsPort == null && !json && record == null);
    // The ports are bound first, so that a mistake there leaves the JVM untouched.
    try (BeanServer jmx = needsJmx ? serverOptions.open() : null;
        MetricsServer metrics =
            metricsPort == null
                ? null
                : new MetricsServer(
                    ServerOptions.address("--metrics-bind", metricsBind), metricsPort)) {
      Service service =
          new Service(options, new ServeOutput(spec.commandLine().getOut(), json), jmx, metrics);
      if (finder == null) {
        service.serve(pid);
      } else {
        service.follow(finder);
      }
    }
    return 0;
  }

  /** Returns null if the JVM is given by its pid. */
  private @Nullable TargetFinder finder() {
    boolean hasPid = second != null || (first != null && Longs.tryParse(first) != null);
    if ((pidFile != null && main != null) || (hasPid && (pidFile != null || main != null))) {
      throw mistake("Give only one of PID, --pid-file and --main");
    }
    if (main != null && main.isBlank()) {
      throw mistake("--main needs the name of a class, jar or module");
    }
    return pidFile != null
        ? TargetFinder.byPidFile(pidFile)
        : main != null ? TargetFinder.byMain(main.strip()) : null;
  }

  private long pid() {
    Long pid = first == null ? null : Longs.tryParse(first);
    if (pid == null) {
      throw mistake(
          first == null
              ? "Missing the JVM: give a PID, --pid-file or --main"
              : "'" + first + "' is not a PID");
    }
    return pid;
  }

  private Options options(@Nullable String text) throws IOException {
    try {
      Options options = OptionsParser.parse(text == null ? "" : text);
      if (options.debug()) {
        DebugLog.enable();
      }
      return autoSample ? options.withAutoSample(true) : options;
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private ParameterException mistake(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
