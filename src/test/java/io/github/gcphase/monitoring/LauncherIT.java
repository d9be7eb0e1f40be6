package io.github.gcphase.monitoring;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class LauncherIT {
  @TempDir Path dir;
  private Path link;

  @BeforeEach
  void install() throws IOException {
    link = Files.createSymbolicLink(dir.resolve("link"), Launcher.install(dir.resolve("a b")));
  }

  @Test
  void passesOnTheStateWhateverOptionsTheApplicationHas() throws IOException {
    launch(Map.of("JAVA_TOOL_OPTIONS", "-XX:+UseZGC"), "127.0.0.1:" + Child.freePort())
        .is("CRITICAL", "Connection refused");
    Outcome version = launch(Map.of(), "--version");
    assertThat(version.exit()).isEqualTo(3);
    assertThat(version.out()).matches("gcphase \\d.*\n");
  }

  @Test
  void aJvmThatDoesNotStartIsUnknown() throws IOException {
    launch(Map.of("JAVA_HOME", dir.toString()), "-h").is("UNKNOWN", "did not run", "bin/java");
    launch(Map.of("GCPHASE_JAR", "lost|.jar"), "-h").is("UNKNOWN", "exit 1", "lost .jar");
    for (Jdk old : Jdk.all().stream().filter(jdk -> jdk.version() < 17).toList()) {
      launch(Map.of("JAVA_HOME", old.home().toString()), "-h").is("UNKNOWN", "Java 17");
    }
  }

  private Outcome launch(Map<String, String> environment, String argument) throws IOException {
    ProcessBuilder command = new ProcessBuilder(List.of(link.toString(), argument));
    command.environment().put("JAVA_HOME", Jdk.current().home().toString());
    command.environment().putAll(environment);
    return Outcome.of(Child.start(command));
  }
}
