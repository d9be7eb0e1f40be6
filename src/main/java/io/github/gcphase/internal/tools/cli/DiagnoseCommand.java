package io.github.gcphase.internal.tools.cli;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.tools.client.Connection;
import io.github.gcphase.internal.tools.diagnose.DiagnosisPrinter;
import io.github.gcphase.internal.tools.render.Row;
import io.github.gcphase.internal.tools.render.Terminal;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import io.github.gcphase.internal.tools.sources.LiveReader;
import io.github.gcphase.internal.tools.sources.NoSuchSourceException;
import io.github.gcphase.internal.tools.sources.SourceReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "diagnose",
    description = {
      "Says what is wrong with a JVM's garbage collection, and what to change.",
      "It judges all of a file, and a running JVM from the history of its agent or of serve. Of"
          + " several JVMs, the latest comes first. For an exit code that alerts, use check."
    },
    mixinStandardHelpOptions = true)
final class DiagnoseCommand implements Callable<Integer> {
  private static final int WIDEST = 100;
  private static final int LONGEST_SECONDS = 3600;

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "SOURCE", arity = "1..*", description = SourceOptions.SOURCE)
  private List<String> sources;

  @Mixin private SourceOptions sourceOptions;
  @Mixin private SampleOptions sampleOptions;

  @Option(
      names = "--seconds",
      paramLabel = "SECONDS",
      description =
          "How long to monitor a pid that has no agent, or whose agent does not answer within 20 s."
              + " Default: 10, too short to show a slow leak.")
  private int seconds = 10;

  @Override
  public Integer call() throws IOException {
    if (seconds < 1 || seconds > LONGEST_SECONDS) {
      throw mistake("--seconds must be from 1 to " + LONGEST_SECONDS);
    }
    boolean samples = sampleOptions.isRequested();
    if (samples && (sources.size() > 1 || SourceReader.target(sources.get(0)) == null)) {
      throw mistake("Sampling needs one running JVM: a pid, HOST:PORT or a JMX URL");
    }
    PrintWriter out = spec.commandLine().getOut();
    try (LiveReader live =
        sourceOptions.live(Connection.DEFAULT_TIMEOUT, Duration.ofSeconds(seconds))) {
      print(Lists.reverse(sourceOptions.read(sources, SourceReader.WHOLE_LOG, live).jvms()), out);
      if (samples) {
        sampleOptions.run(live.operations(), out, spec.commandLine().getErr());
      }
    } catch (NoSuchSourceException e) {
      // The first release took only a target here, and exited so for any other word.
      spec.commandLine()
          .getErr()
          .println("gcphase: " + Text.printable(String.valueOf(e.getMessage())));
      return spec.exitCodeOnInvalidInput();
    } catch (UncheckedIOException | SecurityException | UnsupportedOperationException e) {
      throw new IOException("cannot sample: " + e.getMessage(), e);
    }
    return 0;
  }

  private static void print(List<JvmHistory> jvms, PrintWriter out) {
    Optional<Terminal.Size> terminal = Terminal.size();
    int width =
        terminal.map(size -> Ints.constrainToRange(size.width(), 60, WIDEST)).orElse(WIDEST);
    boolean colour = terminal.isPresent() && Terminal.colour();
    for (int i = 0; i < jvms.size(); i++) {
      if (jvms.size() > 1) {
        out.println((i == 0 ? "== " : "\n== ") + Text.printable(jvms.get(i).name()));
      }
      for (Row row : new DiagnosisPrinter(jvms.get(i), width).rows()) {
        out.println(row.render(Integer.MAX_VALUE, colour));
      }
    }
  }

  private ParameterException mistake(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
