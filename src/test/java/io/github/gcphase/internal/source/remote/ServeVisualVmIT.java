package io.github.gcphase.internal.source.remote;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Debian's VisualVM has neither the MBeans nor the JConsole plugin, so this only connects. */
@Tag("clients")
class ServeVisualVmIT {
  private static final String UPDATES = "config/Preferences/org/netbeans/modules/autoupdate";
  private static final String UPDATE_CENTER = "org_graalvm_visualvm_core_update_center";

  /** VisualVM inspects every JVM that it can see, so it gets namespaces in which there is none. */
  private static final String ISOLATED =
      "exec unshare --mount --pid --fork --kill-child --mount-proc"
          + " sh -c 'mount -t tmpfs -o mode=755 none /tmp/hsperfdata_root && exec \"$@\"' sh \"$@\"";

  @TempDir Path user;

  @Test
  void visualVmFindsThePlatformBeans() throws Exception {
    write("var/license_accepted", "");
    write("var/imported", "");
    // It must not look for updates. The period 5 is "never", which alone allows a first look.
    write(UPDATES + ".properties", "period=5");
    write(UPDATES + "/" + UPDATE_CENTER + ".properties", "enabled=false");
    write("config/Services/AutoupdateType/" + UPDATE_CENTER + ".instance_hidden", "");
    try (Child xvfb =
            Child.start(
                List.of(
                    "Xvfb",
                    "-displayfd",
                    "1",
                    "-nolisten",
                    "tcp",
                    "-noreset",
                    "-screen",
                    "0",
                    "1280x1024x24"));
        Host host = Targets.start(Jdk.current());
        Child serve = Served.launch(host.child().pid())) {
      xvfb.awaitOut("\n");
      String display = ":" + xvfb.out().strip();
      Path log = user.resolve("var/log/messages.log");
      try (Child visualVm = visualVm(display)) {
        // VisualVM can hang if it connects during its start. A second command passes on its option.
        Await.untilAsserted(
            () -> assertThat(log).as(visualVm.err()).content().contains("Diagnostic information"));
        try (Child open = visualVm(display, "--openjmx", "127.0.0.1:" + Served.port(serve))) {
          assertThat(open.awaitExit()).as(open.err()).isZero();
        }
        Await.untilAsserted(
            () ->
                assertThat(log)
                    .as(visualVm.err())
                    .content()
                    .contains(
                        "type=Runtime, attribute=SystemProperties",
                        "type=Threading, operationName="));
        // It logs a bean that it misses at a higher level.
        assertThat(Files.readAllLines(log))
            .filteredOn(line -> line.contains("java.lang:type="))
            .allMatch(line -> line.startsWith("FINE"));
        // unshare ignores SIGTERM, and VisualVM must be gone before its folder is deleted.
        visualVm.process().children().forEach(ProcessHandle::destroyForcibly);
        visualVm.awaitExit();
      }
    }
  }

  private Child visualVm(String display, String... more) throws IOException {
    ProcessBuilder command =
        new ProcessBuilder(
            "sh",
            "-c",
            ISOLATED,
            "sh",
            "visualvm",
            "--userdir",
            user.toString(),
            "--cachedir",
            user.resolve("cache").toString(),
            "--nosplash",
            "-J-Djavax.management.remote.rmi.level=FINE",
            "-J-XX:TieredStopAtLevel=1",
            "-J-XX:+UseSerialGC");
    command.command().addAll(List.of(more));
    command.environment().put("DISPLAY", display);
    return Child.start(command);
  }

  private void write(String name, String text) throws IOException {
    Path file = user.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
