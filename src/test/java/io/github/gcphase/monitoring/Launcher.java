package io.github.gcphase.monitoring;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The launcher, installed as the manual says. */
final class Launcher {
  static final Path CONFIG = Path.of("config", "nagios").toAbsolutePath();

  private Launcher() {}

  static Path install(Path plugins) throws IOException {
    Files.createDirectories(plugins);
    Files.copy(Path.of(Child.JAR), plugins.resolve("gcphase.jar"));
    return Files.copy(
        CONFIG.resolve("check_gcphase"), plugins.resolve("check_gcphase"), COPY_ATTRIBUTES);
  }

  /** Has Nagios or Icinga check these services now, through its command pipe. */
  static void force(Path pipe, String host, String... services) throws IOException {
    Await.until("there is a command pipe", () -> Files.exists(pipe));
    StringBuilder lines = new StringBuilder();
    for (String service : services) {
      lines.append("[1] SCHEDULE_FORCED_SVC_CHECK;" + host + ";" + service + ";1\n");
    }
    Files.writeString(pipe, lines);
  }
}
