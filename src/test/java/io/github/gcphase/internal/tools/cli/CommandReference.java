package io.github.gcphase.internal.tools.cli;

import static io.github.gcphase.internal.tools.cli.ReferencesTest.head;
import static io.github.gcphase.internal.tools.cli.ReferencesTest.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/**
 * Writes docs/commands.md from the commands' help, and from the comments in the shipped file of the
 * agent's options.
 */
final class CommandReference {
  private static final Path AGENT_OPTIONS = Path.of("config/gcphase.properties");
  private static final Pattern COMMENTED_OPTION = Pattern.compile("(?m)^((?:# .*\n)+)(\\w+)=(.*)");

  private final StringBuilder page = new StringBuilder("# Commands and options\n");

  /** The command under which each option was described, so that a shared one is described once. */
  private final Map<String, String> described = new HashMap<>();

  private CommandReference() {}

  static String text() throws IOException {
    CommandReference reference = new CommandReference();
    CommandLine main = Main.commandLine(new String[0]);
    reference.page.append("\nRun `java -jar gcphase.jar COMMAND`. Each has `--help`.\n");
    reference.paragraph(main.getCommandSpec().usageMessage().footer());
    reference.agentOptions();
    main.getSubcommands().values().stream()
        .map(CommandLine::getCommandSpec)
        .filter(command -> !command.helpCommand())
        .forEach(reference::command);
    return reference.page.toString();
  }

  private void agentOptions() throws IOException {
    page.append("\n## The agent's options\n\nGive them as `-javaagent:gcphase.jar=key=value,...`,");
    page.append(
        " to `attach` or to `serve`, in any letter case. Times take `ms`, `s`, `m` or `h`.");
    page.append(" `config` names a [properties file](../" + AGENT_OPTIONS + ") of them, in UTF-8");
    page.append(" and with literal backslashes, which the command line overrides.\n");
    page.append(head("key", "default", "meaning"));
    String file = Files.readString(AGENT_OPTIONS);
    for (MatchResult option : COMMENTED_OPTION.matcher(file).results().toList()) {
      page.append(
          row(
              "`" + option.group(2) + "`",
              option.group(3).isEmpty() ? "" : "`" + option.group(3) + "`",
              option.group(1).replaceAll("(?m)^# ", "")));
    }
  }

  private void command(CommandSpec command) {
    UsageMessageSpec usage = command.usageMessage();
    page.append("\n## ").append(command.name()).append('\n');
    paragraph(usage.description());
    page.append(head("argument", "meaning"));
    List<ArgSpec> arguments = new ArrayList<>(command.positionalParameters());
    arguments.addAll(command.options());
    List<String> shared = new ArrayList<>();
    String sharedWith = "";
    for (ArgSpec argument : arguments) {
      String name = name(argument);
      if (argument.hidden() || name.matches(".*--(help|version)`")) {
        continue;
      }
      String row = row(name, String.join(" ", argument.description()));
      String earlier = described.putIfAbsent(row, command.name());
      if (earlier == null) {
        page.append(row);
      } else {
        if (!earlier.equals(sharedWith)) {
          addShared(shared, sharedWith);
        }
        sharedWith = earlier;
        shared.add(name);
      }
    }
    addShared(shared, sharedWith);
    paragraph(usage.footer());
    if (!usage.exitCodeList().isEmpty()) {
      page.append(head("exit code", "when"));
      usage.exitCodeList().forEach((code, when) -> page.append(row(code, when)));
    }
  }

  private void addShared(List<String> names, String command) {
    if (!names.isEmpty()) {
      page.append(row(String.join(", ", names), "As for [" + command + "](#" + command + ")."));
      names.clear();
    }
  }

  private static String name(ArgSpec argument) {
    if (argument instanceof OptionSpec option) {
      String value = option.arity().max() == 0 ? "" : " " + option.paramLabel();
      return "`" + String.join("`, `", option.names()) + value + "`";
    }
    return "`" + argument.paramLabel() + (argument.isMultiValue() ? "...`" : "`");
  }

  /** An indented line of the help is an example, which Markdown shows as code. */
  private void paragraph(String[] lines) {
    for (String line : lines) {
      String text = String.format(line).stripTrailing().replaceFirst("^\\R", "");
      page.append(text.startsWith(" ") ? "\n    " + text.strip() : "\n" + text).append('\n');
    }
  }
}
