package io.github.gcphase.internal.tools.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.gcphase.internal.core.engine.Daemons;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** The JVM that runs {@link Application} under the agent. */
final class ChildJvm implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(40);

  /** A JVM exits only after its pause, which a busy machine may stretch. */
  private static final long EXIT_WAIT_SECONDS = 30;

  private final Process process;
  private final PrintStream commands;
  private final BlockingQueue<String> answers = new LinkedBlockingQueue<>();

  /** What to do again and again while a step runs. */
  interface Poll {
    void run() throws IOException;
  }

  ChildJvm(Path jar) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(DemoWorkload.FLAGS);
    // By its bare name, as the JVM would cut a path at an equals sign or a colon.
    command.add("-javaagent:" + jar.getFileName() + "=delay=0");
    command.addAll(List.of("-cp", jar.getFileName().toString(), Application.class.getName()));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(jar.resolveSibling("").toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    // These may choose another collector or heap.
    List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
        .forEach(builder.environment()::remove);
    process = builder.start();
    commands = new PrintStream(process.getOutputStream(), true, UTF_8);
    Daemons.thread("gcphase-demo-answers", this::readAnswers).start();
  }

  long pid() {
    return process.pid();
  }

  /** Waits for the bean, and returns its {@code host:port}. */
  String awaitAddress() throws IOException {
    return awaitAnswer(() -> {});
  }

  /** Runs a step to its end, and returns its result. */
  @CanIgnoreReturnValue
  String run(DemoWorkload.Step step) throws IOException {
    return run(step, () -> {});
  }

  @CanIgnoreReturnValue
  String run(DemoWorkload.Step step, Poll meanwhile) throws IOException {
    commands.println(step);
    return awaitAnswer(meanwhile).replace('\t', '\n');
  }

  @Override
  public void close() {
    commands.close();
    try {
      if (!process.waitFor(EXIT_WAIT_SECONDS, TimeUnit.SECONDS)) {
        process.destroyForcibly();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private String awaitAnswer(Poll meanwhile) throws IOException {
    while (true) {
      String answer = answers.poll();
      if (answer != null) {
        return answer;
      }
      if (!process.isAlive()) {
        throw new IOException("the demo's JVM ended with code " + process.exitValue());
      }
      meanwhile.run();
      Uninterruptibles.sleepUninterruptibly(POLL);
    }
  }

  private void readAnswers() {
    BufferedReader out = process.inputReader(UTF_8);
    out.lines()
        .forEach(
            line -> {
              if (line.startsWith(Application.ANSWER)) {
                answers.add(line.substring(Application.ANSWER.length()));
              } else {
                System.err.println(line);
              }
            });
  }
}
