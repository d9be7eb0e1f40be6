package io.github.gcphase.internal.tools.client;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.internal.core.engine.Daemons;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;

/**
 * Limits the wait for a JVM, which answers nothing during a pause. Neither RMI nor an attach can be
 * interrupted, so each call runs on a daemon thread that is abandoned when the time is up.
 */
public record Deadline(long startNanos, Duration timeout) {
  public static Deadline in(Duration timeout) {
    return new Deadline(System.nanoTime(), timeout);
  }

  /** Throws {@link UnreachableException} if the call has not returned in time. */
  public <T> T await(Target target, Callable<T> call) throws IOException {
    FutureTask<T> task = new FutureTask<>(call);
    Daemons.thread("gcphase-call", task).start();
    try {
      return requireNonNull(
          Uninterruptibles.getUninterruptibly(
              task, timeout.minusNanos(System.nanoTime() - startNanos)));
    } catch (TimeoutException e) {
      throw new UnreachableException(
          "no answer from %s in %s s. The JVM may be in a pause: 'gcphase serve' answers during one"
              .formatted(target, timeout.toSeconds()));
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      Throwables.throwIfInstanceOf(cause, IOException.class);
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(cause);
    }
  }
}
