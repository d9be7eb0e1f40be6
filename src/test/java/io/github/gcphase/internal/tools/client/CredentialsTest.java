package io.github.gcphase.internal.tools.client;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "monitor sé#cret=",
        "\uFEFF# for Nagios\r\n\r\n  monitor\tsé#cret= \r\n",
        "monitor=sé#cret=\n"
      })
  void readsAFileAsPeopleSaveIt(String text) throws IOException {
    assertThat(Credentials.read(file(text))).isEqualTo(new Credentials("monitor", "sé#cret="));
  }

  @Test
  void namesWhatIsWrongWithoutThePassword() throws IOException {
    refuses(file(""), "one line");
    refuses(file("hunter2"), "must be a user, a space");
    refuses(file("user=monitor\npassword=hunter2"), "one line");
    refuses(file("monitor " + "A".repeat(88) + " " + "B".repeat(88) + " SHA3-512"), "hashed");
    refuses(file("monitor hunter2" + " ".repeat(1 << 16)), "64 KiB");
    refuses(Files.writeString(dir.resolve("wide"), "monitor hunter2", UTF_16), "not UTF-8");
    refuses(dir.resolve("missing"), "there is no file");
  }

  private static void refuses(Path file, String message) {
    assertThatIOException()
        .isThrownBy(() -> Credentials.read(file))
        .withMessageContaining(message)
        .withMessageNotContaining("hunter2");
  }

  private Path file(String text) throws IOException {
    return Files.writeString(dir.resolve("credentials"), text);
  }
}
