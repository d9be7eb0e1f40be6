package io.github.gcphase.internal.attach;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;

/** Loads this jar as an agent into a running JVM. */
public final class AgentLoader {
  private static final int OLDEST_JAVA = 17;

  private AgentLoader() {}

  /** The jar that this code runs from. */
  public static Path jar() throws IOException {
    try {
      return Path.of(AgentLoader.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new IOException("cannot find gcphase.jar", e);
    }
  }

  public static void load(long pid, String options) throws IOException {
    VirtualMachine vm = Attacher.attach(pid);
    try {
      String version = vm.getSystemProperties().getProperty("java.specification.version", "0");
      // An older JVM would print a stack trace.
      if (Double.parseDouble(version) < OLDEST_JAVA) {
        throw new IOException(
            "JVM " + pid + " runs Java " + version + " and the agent needs 17; use serve");
      }
      vm.loadAgent(jar().toString(), options);
    } catch (AgentLoadException | AgentInitializationException e) {
      throw new IOException("JVM " + pid + " did not load the agent: " + e.getMessage(), e);
    } finally {
      vm.detach();
    }
  }
}
