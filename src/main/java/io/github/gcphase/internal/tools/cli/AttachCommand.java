package io.github.gcphase.internal.tools.cli;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.agent.AgentStarter;
import io.github.gcphase.internal.agent.OptionsParser;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.tools.attach.AgentLoader;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "attach",
    description = "Loads the agent into a running JVM. Run it as the JVM's user, with a JDK.",
    exitCodeListHeading = "Exit codes:%n",
    exitCodeList = {
      "0:The agent is loaded, or was already.",
      "1:It could not be loaded; standard error says why.",
      "2:The arguments are wrong."
    },
    mixinStandardHelpOptions = true)
final class AttachCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(index = "0", paramLabel = "PID", description = "The JVM's process id.")
  private long pid;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OPTIONS",
      description = "The agent's options, as key=value,...")
  private String options = "";

  @Override
  public Integer call() throws IOException {
    String resolved;
    try {
      // Parsed here, so that errors and relative paths belong to the user's shell, not the JVM's.
      resolved = OptionsParser.format(OptionsParser.parse(options));
    } catch (IllegalArgumentException e) {
      throw new IOException(e.getMessage(), e);
    }
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw new IOException("this Java has no jdk.attach module; run gcphase with a JDK");
    }
    String outcome = AgentLoader.load(pid, resolved);
    String remark =
        switch (outcome) {
          case AgentStarter.ALREADY_LOADED -> ", and keeps the options of its first start";
          case AgentStarter.STARTING ->
              " but is still starting; it may be waiting for the application's LogManager";
          default -> "";
        };
    spec.commandLine()
        .getOut()
        .printf(
            "The agent is loaded in JVM %s%s. Open %s with: jconsole %s%n",
            pid, remark, GcPhaseMXBean.OBJECT_NAME, pid);
    if (outcome.startsWith(AgentStarter.DEGRADED)) {
      spec.commandLine().getErr().println("gcphase: its Status is " + Text.printable(outcome));
    }
    return 0;
  }
}
