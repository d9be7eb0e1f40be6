package io.github.gcphase.internal.tools.cli;

import com.google.gson.JsonObject;
import io.github.gcphase.internal.agent.OptionsParser;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.jmx.MBeanRegistrations;
import io.github.gcphase.internal.record.RecordJson;
import io.github.gcphase.internal.tools.diagnose.ReplayPrinter;
import io.github.gcphase.internal.tools.replay.Replay;
import io.github.gcphase.internal.tools.server.BeanServer;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import javax.management.JMException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "replay",
    description = {
      "Prints the findings of a SOURCE, and then its totals, percentiles and costliest phases.",
      "It reads the GC logs of HotSpot (JDK 7 and later) and OpenJ9. With no SOURCE, it reads"
          + " standard input. With --port, it goes on to serve the beans of the first JVM in the logs."
    },
    mixinStandardHelpOptions = true)
final class ReplayCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "SOURCE", arity = "0..*", description = SourceOptions.SOURCE)
  private List<String> sources = List.of("-");

  @Option(
      names = "--json",
      description =
          "Prints the attributes by name, as one object for each JVM. With several, jvm has its name.")
  private boolean json;

  @Option(
      names = "--window",
      paramLabel = "TIME",
      description =
          "How much of a log's end the Recent attributes cover, from 1s to 24h. Default: 5m. For a"
              + " record they cover all of it.")
  private String window = "5m";

  @Mixin private SourceOptions sourceOptions;
  @Mixin private ServerOptions serverOptions;

  @Override
  public Integer call() throws IOException, JMException, InterruptedException {
    if (!serverOptions.isRequested()) {
      print(read());
      return 0;
    }
    // Opened first, so that a port in use is reported before a long read.
    try (BeanServer server = serverOptions.open()) {
      List<JvmHistory> jvms = read();
      Replay replay = jvms.get(0).replay();
      if (replay == null) {
        throw new IOException("--port serves only GC logs and JFR recordings");
      }
      print(jvms);
      if (jvms.size() > 1) {
        spec.commandLine()
            .getErr()
            .println("Only " + Text.printable(replay.name()) + " is served.");
      }
      try (MBeanRegistrations beans =
          new MBeanRegistrations(
              server.beans(), replay.engine(), Options.DEFAULTS.pauseThreshold())) {
        server.start();
        spec.commandLine().getErr().println("Serving the replay at " + server.url());
        new CountDownLatch(1).await();
      }
    }
    return 0;
  }

  private List<JvmHistory> read() throws IOException {
    return sourceOptions.read(sources, window()).jvms();
  }

  private Duration window() {
    try {
      return OptionsParser.parse("window=" + window).window();
    } catch (IllegalArgumentException e) {
      throw new ParameterException(
          spec.commandLine(), "--window must be a time from 1s to 24h, such as 5m", e);
    }
  }

  private void print(List<JvmHistory> jvms) {
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      for (JvmHistory jvm : jvms) {
        JsonObject line = new JsonObject();
        if (jvms.size() > 1) {
          line.addProperty("jvm", jvm.name());
        }
        line.asMap().putAll(RecordJson.attributes(jvm.bean()).asMap());
        out.print(line + "\n");
      }
    } else {
      out.print(jvms.stream().map(ReplayPrinter::text).collect(Collectors.joining("\n")));
    }
    out.flush();
  }
}
