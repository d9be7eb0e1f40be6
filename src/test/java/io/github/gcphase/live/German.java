package io.github.gcphase.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.testing.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;

/** A locale under which JDK 17 logs decimal commas. */
final class German {
  private static final String NAME = "de_DE.UTF-8";

  private German() {}

  /** Returns the environment for it. A machine without it skips the test, unless this is CI. */
  static Map<String, String> environment() throws IOException {
    boolean installed = false;
    if (Files.isExecutable(Path.of("/usr/bin/locale"))) {
      try (Child locale = Child.start(List.of("/usr/bin/locale", "-a"))) {
        locale.awaitExit();
        installed = locale.out().matches("(?si).*de_DE\\.utf-?8.*");
      }
    }
    Assumptions.assumeTrue(installed || System.getenv("CI") != null, NAME + " is not installed");
    assertThat(installed).as("%s is installed", NAME).isTrue();
    return Map.of("LC_ALL", NAME);
  }
}
