package io.github.gcphase.internal.tools.jconsole;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.tools.jconsole.JConsolePlugin;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;

/**
 * The JDK's own jconsole on a screen of its own, worked by xdotool and read through {@link Probe}.
 */
final class Console implements AutoCloseable {
  private final Path file;
  private final Child xvfb;
  private String display;
  private Child jconsole;

  Console(Path dir) throws IOException {
    file = dir.resolve("screen.properties");
    xvfb =
        Child.start(
            List.of("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1100x900x24"));
  }

  /** Connects with the packaged jar as a plugin, and opens its tab. */
  void open(Jdk jdk, int port) throws IOException {
    Path services = Files.createDirectories(file.resolveSibling("META-INF/services"));
    Files.writeString(services.resolve(JConsolePlugin.class.getName()), Probe.class.getName());
    xvfb.awaitOut("\n");
    display = ":" + xvfb.out().strip();
    jconsole =
        onScreen(
            List.of(
                jdk.tool("jconsole"),
                "-J-XX:TieredStopAtLevel=1",
                "-J-XX:+UseSerialGC",
                "-J-Duser.language=en",
                "-J-Duser.timezone=UTC",
                "-J-Dprobe.file=" + file,
                // RMI's warnings about a JVM that has gone would open a window over the tab.
                "-J-Djava.util.logging.config.file="
                    + Files.createFile(file.resolveSibling("quiet")),
                "-pluginpath",
                String.join(
                    File.pathSeparator,
                    Child.JAR,
                    file.getParent().toString(),
                    "target/test-classes"),
                Host.url(port)));
    answer("Insecure connection");
    clickUntil("GC Phases", "state");
  }

  /** Clicks a button of a dialog, which slides in and so may move away under the pointer. */
  void answer(String button) {
    Await.until("a dialog offers " + button, () -> shows(button));
    Await.until(
        "the dialog goes",
        () -> {
          if (!shows(button)) {
            return true;
          }
          click(button, 0.5);
          return false;
        });
  }

  /** Returns the texts on the screen at one moment, by the names of their components. */
  Properties screen() throws IOException {
    Properties screen = new Properties();
    try (Reader in = Files.newBufferedReader(file)) {
      screen.load(in);
    }
    return screen;
  }

  String text(String name) throws IOException {
    return screen().getProperty(name, "");
  }

  boolean shows(String name) throws IOException {
    return screen().containsKey("@" + name);
  }

  void awaitText(String name, String... parts) {
    Await.untilAsserted(() -> assertThat(text(name)).as(name).contains(parts));
  }

  /** Clicks at this fraction of a component's width. */
  void click(String name, double across) throws IOException {
    String bounds = text("@" + name);
    assertThat(bounds).as("where %s is on the screen", name).isNotEmpty();
    int[] box = Arrays.stream(bounds.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
    xdotool(
        "mousemove",
        "" + (box[0] + (int) (box[2] * across)),
        "" + (box[1] + box[3] / 2),
        "click",
        "1");
  }

  void press(String... keys) throws IOException {
    for (String key : keys) {
      xdotool("key", key);
    }
  }

  Child onScreen(List<String> command) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("DISPLAY", display);
    return Child.start(builder);
  }

  private void clickUntil(String name, String result) {
    Await.until(
        result + " shows",
        () -> {
          click(name, 0.5);
          return shows(result);
        });
  }

  private void xdotool(String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("xdotool"));
    command.addAll(List.of(arguments));
    try (Child xdotool = onScreen(command)) {
      assertThat(xdotool.awaitExit()).as(xdotool.err()).isZero();
    }
  }

  @Override
  public void close() throws IOException {
    try (xvfb) {
      if (jconsole != null) {
        jconsole.close();
      }
    }
  }
}
