package io.github.gcphase.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A process that a test started, with its output in files. Closing it ends it. */
public final class Child implements AutoCloseable {
  /** The packaged jar. */
  public static final String JAR = System.getProperty("gcphase.jar", "target/gcphase.jar");

  private final Process process;
  private final Path out;
  private final Path err;

  private Child(ProcessBuilder builder) throws IOException {
    out = Files.createTempFile("child", ".out");
    err = Files.createTempFile("child", ".err");
    process = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
  }

  public static Child start(ProcessBuilder builder) throws IOException {
    return new Child(builder);
  }

  public static Child start(List<String> command) throws IOException {
    return start(new ProcessBuilder(command));
  }

  /** Starts {@code java -jar gcphase.jar} with these arguments. */
  public static Child gcphase(String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(Jdk.current().tool("java"), "-XX:TieredStopAtLevel=1", "-jar", JAR));
    command.addAll(List.of(arguments));
    return start(command);
  }

  /** Returns a program that the build copied from Maven Central, such as {@code jmxterm.jar}. */
  public static Path tool(String file) {
    return Path.of(System.getProperty("gcphase.tools", "target/tools"), file);
  }

  /** Returns a loopback port that was free a moment ago. */
  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public Process process() {
    return process;
  }

  public long pid() {
    return process.pid();
  }

  public String out() throws IOException {
    return new String(Files.readAllBytes(out), UTF_8);
  }

  public String err() throws IOException {
    return new String(Files.readAllBytes(err), UTF_8);
  }

  public void send(String line) throws IOException {
    process.getOutputStream().write((line + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
  }

  /**
   * Waits for standard output to hold this text, and fails at once if the process ends without it.
   */
  public void awaitOut(String text) throws IOException {
    Await.until("output holds " + text, () -> !process.isAlive() || out().contains(text));
    assertThat(out()).as("output; standard error is: %s", err()).contains(text);
  }

  /** Waits for the end and returns the exit code. */
  @CanIgnoreReturnValue
  public int awaitExit() {
    Await.until("process " + pid() + " ends", () -> !process.isAlive());
    return process.exitValue();
  }

  @Override
  public void close() throws IOException {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroy();
    try {
      if (!process.waitFor(20, TimeUnit.SECONDS)) {
        process.destroyForcibly().waitFor();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    descendants.forEach(ProcessHandle::destroyForcibly);
    Files.deleteIfExists(out);
    Files.deleteIfExists(err);
  }
}
