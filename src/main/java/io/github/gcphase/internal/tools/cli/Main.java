package io.github.gcphase.internal.tools.cli;

import io.github.gcphase.internal.core.text.Text;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point of {@code java -jar gcphase.jar}. */
@Command(
    name = "gcphase",
    description =
        "Shows what the garbage collector is doing, how far along it is, and where its time went.",
    footer =
        "%nUnless its help says otherwise, a command exits with 0 whatever it finds, with 1 if it"
            + " cannot read its input or reach its JVM, and with 2 on a wrong argument.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class)
public final class Main {
  private static final List<Class<?>> COMMANDS =
      List.of(
          AttachCommand.class,
          ServeCommand.class,
          CheckCommand.class,
          DiagnoseCommand.class,
          WatchCommand.class,
          ReplayCommand.class,
          ReportCommand.class,
          CompareCommand.class,
          DemoCommand.class,
          CommandLine.HelpCommand.class);

  private Main() {}

  /** Runs one command and exits with its code. */
  public static void main(String[] args) {
    System.exit(commandLine(args).execute(args));
  }

  static CommandLine commandLine(String[] args) {
    CommandLine commandLine = new CommandLine(new Main());
    // Only CommandLine's constructor runs a model transformer, which check has.
    commandsFor(args).forEach(command -> commandLine.addSubcommand(new CommandLine(command)));
    return commandLine
        .setCaseInsensitiveEnumValuesAllowed(true)
        // A Nagios range may start with @, which picocli would take for a file of arguments.
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler(Main::report);
  }

  /** Adding a command is slow, so all are added only to list them or to show one's help. */
  private static List<Class<?>> commandsFor(String[] args) {
    if (args.length > 0 && !args[0].equals("help")) {
      for (Class<?> command : COMMANDS) {
        if (command.getAnnotation(Command.class).name().equals(args[0])) {
          return List.of(command);
        }
      }
    }
    return COMMANDS;
  }

  private static int report(Exception failure, CommandLine command, CommandLine.ParseResult parsed)
      throws Exception {
    if (!(failure instanceof IOException)) {
      throw failure;
    }
    command.getErr().println("gcphase: " + Text.printable(String.valueOf(failure.getMessage())));
    return command.getCommandSpec().exitCodeOnExecutionException();
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"gcphase " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
