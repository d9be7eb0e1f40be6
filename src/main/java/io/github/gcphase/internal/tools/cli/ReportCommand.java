package io.github.gcphase.internal.tools.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.tools.report.Report;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "report",
    description =
        "Writes one self-contained HTML page about a SOURCE, which loads nothing from the network.",
    mixinStandardHelpOptions = true)
final class ReportCommand implements Callable<Integer> {
  private static final String DEFAULT_PAGE = "gcphase-report.html";

  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "SOURCE", arity = "1..*", description = SourceOptions.SOURCE)
  private List<String> sources;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "The page to write. It replaces only a file named .html or .htm. Default: "
              + DEFAULT_PAGE
              + ", or none with --json.")
  private @Nullable Path output;

  @Option(
      names = "--json",
      description = "Prints the page's data: for each JVM one line, with a record and its source.")
  private boolean json;

  @Mixin private SourceOptions sourceOptions;

  @Override
  public Integer call() throws IOException {
    Path page = output == null && !json ? Path.of(DEFAULT_PAGE) : output;
    if (page != null) {
      checkWritable(page);
    }
    PrintWriter err = spec.commandLine().getErr();
    Report report =
        new Report(sourceOptions.read(sources, Options.DEFAULTS.window()), sourceOptions.range());
    if (json) {
      // JSON is UTF-8, whatever the terminal's encoding.
      System.out.writeBytes(report.json().getBytes(UTF_8));
      System.out.flush();
    }
    if (page != null) {
      write(report, page);
      (json ? err : spec.commandLine().getOut())
          .println("Wrote " + Text.printable(page.toString()));
    }
    return 0;
  }

  /** Before the sources are read, which can take minutes. */
  private static void checkWritable(Path page) throws IOException {
    if (page.toString().equals("-")) {
      throw new IOException("-o needs the name of a file");
    }
    Path folder = page.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(page)) {
      throw new IOException("cannot write " + page + ": it is a folder");
    }
    if (!Files.isDirectory(folder)) {
      throw new IOException("cannot write " + page + ": there is no folder " + folder);
    }
    // "report -o *.log" would otherwise overwrite the first log.
    if (Files.isRegularFile(page)
        && Files.size(page) > 0
        && !page.toString().matches("(?is).*\\.html?")) {
      throw new IOException("will not overwrite " + page + ": its name does not end in .html");
    }
  }

  private static void write(Report report, Path page) throws IOException {
    try {
      report.writePage(page);
    } catch (IOException e) {
      String cause = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
      throw new IOException("cannot write " + page + ": " + cause, e);
    }
  }
}
