package io.github.gcphase.bare;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Ticker;
import com.google.common.util.concurrent.internal.InternalFutureFailureAccess;
import com.sun.tools.jconsole.JConsolePlugin;
import io.github.gcphase.GcPhaseMonitor;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.File;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.weakref.jmx.Managed;

/** Both jars name a JConsole plugin, which must mean nothing to a host that has no JConsole. */
class WithoutJConsoleIT {
  // Without jdk.jfr the JDK offers no diagnostic commands over JMX.
  private static final String MODULES =
      "--limit-modules=java.instrument,java.logging,java.management.rmi,jdk.jfr,jdk.management,jdk.naming.rmi";

  /** An application that uses the library. */
  public static final class Application {
    private Application() {}

    public static void main(String[] args) {
      try (GcPhaseMonitor monitor = GcPhaseMonitor.start()) {
        System.gc();
        System.out.println(GcPhaseMonitor.class.getModule());
        System.out.println(ModuleLayer.boot().findModule("java.desktop"));
        System.out.println(monitor.bean().getStatus());
        System.out.println(monitor.bean().getFullCollectionCount());
      }
    }
  }

  @Test
  void theLibraryRunsAsAModule() throws Exception {
    Path library = jarOf(GcPhaseMonitor.class);
    assertThat(
            ModuleFinder.of(library)
                .find("io.github.gcphase")
                .orElseThrow()
                .descriptor()
                .provides())
        .anyMatch(provides -> provides.service().equals(JConsolePlugin.class.getName()));
    List<String> path = new ArrayList<>();
    for (Class<?> type :
        List.of(
            GcPhaseMonitor.class,
            Ticker.class,
            InternalFutureFailureAccess.class,
            Histogram.class,
            Managed.class)) {
      path.add(jarOf(type).toString());
    }
    String names =
        ModuleFinder.of(path.stream().map(Path::of).toArray(Path[]::new)).findAll().stream()
            .map(module -> module.descriptor().name())
            .collect(joining(","));
    List<String> flags =
        List.of(
            MODULES,
            "--module-path=" + String.join(File.pathSeparator, path),
            "--add-modules=" + names);
    try (Child java = Child.start(Host.command(Jdk.current(), flags, Application.class))) {
      assertThat(java.awaitExit()).as(java.out() + java.err()).isZero();
      assertThat(java.out().lines())
          .containsExactly(
              "module io.github.gcphase",
              "Optional.empty",
              "OK: notifications and the GC log",
              "1");
      assertThat(java.err()).isEmpty();
    }
  }

  @Test
  void theAgentRuns() throws Exception {
    try (Host host = Host.withAgent(MODULES)) {
      host.run("gc");
      assertThat(host.bean().getStatus()).isEqualTo("OK: notifications and the GC log");
      assertThat(host.bean().getFullCollectionCount()).isEqualTo(1);
      assertThat(host.child().err()).isEmpty();
    }
  }

  private static Path jarOf(Class<?> type) throws Exception {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }
}
