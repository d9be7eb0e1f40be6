package io.github.gcphase.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.UncheckedIOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.time.Duration;
import java.util.NoSuchElementException;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

/** Waits for conditions. The limit only turns a hang into a failure. */
public final class Await {
  private static final Duration LIMIT = Duration.ofSeconds(Long.getLong("gcphase.patience", 120));

  private Await() {}

  /** A block of assertions. */
  public interface Assertions {
    void run() throws Exception;
  }

  public static void until(String what, Callable<Boolean> condition) {
    untilAsserted(() -> assertThat(condition.call()).as(what).isTrue());
  }

  /** Runs the block until it passes. An exception that shows a fault ends the wait at once. */
  public static void untilAsserted(Assertions assertions) {
    long deadline = System.nanoTime() + LIMIT.toNanos();
    while (true) {
      try {
        assertions.run();
        return;
      } catch (Exception | AssertionError e) {
        if (!meansNotYet(e)) {
          throw new AssertionError("failed while waiting: " + e, e);
        }
        if (System.nanoTime() - deadline > 0) {
          throw new AssertionError("never came true: " + e.getMessage(), e);
        }
      }
      LockSupport.parkNanos(20_000_000);
    }
  }

  /** A failed assertion, or a file, port, bean or element that is not there. */
  private static boolean meansNotYet(Throwable failure) {
    if (failure instanceof UncheckedIOException
        || failure instanceof UndeclaredThrowableException) {
      return meansNotYet(failure.getCause());
    }
    return !(failure instanceof RuntimeException)
        || failure instanceof NoSuchElementException
        || failure instanceof IndexOutOfBoundsException;
  }
}
