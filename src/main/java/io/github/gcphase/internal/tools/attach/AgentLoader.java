package io.github.gcphase.internal.tools.attach;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.VirtualMachine;
import io.github.gcphase.internal.agent.AgentStarter;
import io.github.gcphase.internal.source.remote.Attacher;
import io.github.gcphase.internal.tools.client.Deadline;
import io.github.gcphase.internal.tools.client.Target;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Loads this jar as an agent into a running JVM. */
public final class AgentLoader {
  private static final int OLDEST_JAVA = 17;

  /** A JVM answers no attach during a pause, and the Attach API has no timeout for that. */
  private static final Duration WAIT = Duration.ofMinutes(2);

  private AgentLoader() {}

  /** The jar that this code runs from. */
  public static Path jar() throws IOException {
    try {
      return Path.of(AgentLoader.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException("cannot find gcphase.jar", e);
    }
  }

  /**
   * Returns {@link AgentStarter#STARTED}, STARTING, ALREADY_LOADED or a DEGRADED status, or throws
   * the cause.
   */
  public static String load(long pid, String options) throws IOException {
    VirtualMachine vm = Deadline.in(WAIT).await(new Target.Pid(pid), () -> Attacher.attach(pid));
    try {
      String version = vm.getSystemProperties().getProperty("java.specification.version", "0");
      if (Double.parseDouble(version) < OLDEST_JAVA) {
        throw new IOException(
            "JVM " + pid + " runs Java " + version + " and the agent needs 17; use serve");
      }
      vm.loadAgent(jar().toString(), options);
      return outcome(pid, vm.getSystemProperties().getProperty(AgentStarter.OUTCOME));
    } catch (AgentLoadException | AgentInitializationException e) {
      throw new IOException("JVM " + pid + " did not load the agent: " + e.getMessage(), e);
    } finally {
      vm.detach();
    }
  }

  private static String outcome(long pid, @Nullable String outcome) throws IOException {
    if (outcome == null) {
      throw new IOException(
          "the agent in JVM "
              + pid
              + " did not report a start; see that JVM's standard error."
              + " A security manager must grant java.security.AllPermission to gcphase.jar,"
              + " and a JVM that has loaded an older gcphase keeps it");
    }
    if (!outcome.startsWith(AgentStarter.DEGRADED)
        && !Set.of(AgentStarter.STARTED, AgentStarter.STARTING, AgentStarter.ALREADY_LOADED)
            .contains(outcome)) {
      throw new IOException("the agent did not start in JVM " + pid + ": " + outcome);
    }
    return outcome;
  }
}
