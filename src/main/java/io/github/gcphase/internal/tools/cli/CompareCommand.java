package io.github.gcphase.internal.tools.cli;

import com.google.gson.GsonBuilder;
import io.github.gcphase.internal.tools.compare.Comparison;
import io.github.gcphase.internal.tools.compare.ComparisonPrinter;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import io.github.gcphase.internal.tools.sources.SourceReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "compare",
    description = {
      "Shows two runs side by side, and says what got better and what got worse.",
      "Figures are per unit of time and per GiB allocated, so the runs may differ in length and"
          + " load. A difference within their own variation is called no difference. --from and --to"
          + " apply to both."
    },
    mixinStandardHelpOptions = true)
final class CompareCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "BEFORE",
      description = "One SOURCE, as for diagnose. Give rotated logs as a folder or an archive.")
  private String before;

  @Parameters(
      index = "1",
      paramLabel = "AFTER",
      description = "The other. Of several JVMs in either, the one that ran longest is compared.")
  private String after;

  @Option(
      names = "--json",
      description =
          "Prints one object: verdict (BETTER, WORSE, MIXED, CHANGED or NO_DIFFERENCE), summary,"
              + " before, after, measures, phases, settings, findings and notes.")
  private boolean json;

  @Mixin private SourceOptions sourceOptions;

  @Override
  public Integer call() throws IOException {
    Comparison comparison = Comparison.of(read(before), read(after));
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.print(new GsonBuilder().disableHtmlEscaping().create().toJson(comparison) + "\n");
    } else {
      ComparisonPrinter.lines(comparison).forEach(out::println);
    }
    out.flush();
    return 0;
  }

  private List<JvmHistory> read(String source) throws IOException {
    return sourceOptions.read(List.of(source), SourceReader.WHOLE_LOG).jvms();
  }
}
