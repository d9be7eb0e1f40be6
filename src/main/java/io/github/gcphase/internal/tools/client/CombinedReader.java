package io.github.gcphase.internal.tools.client;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import com.google.gson.JsonObject;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcState;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.core.engine.HeapGuard;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.record.RecordJson;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Reads a local JVM that has the agent. Totals, findings and past collections come from the agent,
 * which has the history. A JVM answers no JMX call during a pause, so the current activity comes
 * from outside, and a read never waits for a long pause to end.
 */
public final class CombinedReader implements TargetReader {
  private static final List<String> ACTIVITY =
      List.of(
          "State",
          "StateCode",
          "Paused",
          "CurrentPhase",
          "CurrentCause",
          "ElapsedMillis",
          "CurrentPauseMillis",
          "PercentComplete",
          "RemainingMillis");
  private static final Duration POLL = Duration.ofMillis(20);

  /** How long a read waits for the agent, once it has an earlier answer to show. */
  private static final Duration ANSWER_WAIT = Duration.ofMillis(300);

  private record Answer(GcPhaseMXBean bean, CollectionHistory history) {}

  private final TargetReader outside;
  private final TargetReader agent;
  private final int historyLimit;
  private final Stopwatch sinceRequest = Stopwatch.createUnstarted();
  private @Nullable FutureTask<Answer> request;
  private long pausesAtRequest;
  private boolean connecting = true;
  private @Nullable Answer last;

  /** Why the last request failed, or null if it did not. */
  private @Nullable Throwable failure;

  public CombinedReader(TargetReader outside, TargetReader agent, int historyLimit) {
    this.outside = outside;
    this.agent = agent;
    this.historyLimit = historyLimit;
  }

  @Override
  public GcPhaseMXBean read() throws IOException {
    GcPhaseMXBean now = outside.read();
    while (delaysFirstRequest(now) && !isInLongPause(now)) {
      now = readLater();
    }
    boolean requested = request == null;
    if (requested && !isHeapFull(now) && !delaysFirstRequest(now)) {
      request(now);
    }
    FutureTask<Answer> open = request;
    Duration wait = connecting ? Connection.DEFAULT_TIMEOUT : ANSWER_WAIT;
    Stopwatch waited = Stopwatch.createStarted();
    while (open != null
        && !open.isDone()
        && !isInLongPause(now)
        && !isHeapFull(now)
        && waited.elapsed().compareTo(wait) < 0) {
      now = readLater();
    }
    connecting &= waited.elapsed().compareTo(wait) < 0;
    return combine(now, open != null && open.isDone() && take(open) && requested);
  }

  @Override
  public void close() {
    try (outside) {
      agent.close();
    }
  }

  private GcPhaseMXBean readLater() throws IOException {
    Uninterruptibles.sleepUninterruptibly(POLL);
    return outside.read();
  }

  /**
   * A first attach that is abandoned during a pause leaves a file in the JVM's folder. Pauses can
   * follow each other without a gap, so only the first one delays the request.
   */
  private boolean delaysFirstRequest(GcPhaseMXBean now) {
    return connecting && now.isPaused() && now.getPauseCount() == 0;
  }

  /** The first answer is worth a longer wait: without it the JVM would seem to have no findings. */
  private boolean isInLongPause(GcPhaseMXBean now) {
    return now.getCurrentPauseMillis() >= (connecting ? 1000 : 200);
  }

  /**
   * Every JMX call allocates in the target, which in a full heap causes another full collection.
   */
  private static boolean isHeapFull(GcPhaseMXBean now) {
    return HeapGuard.isFullAfterCollection(now.getLastHeapAfterBytes(), now.getHeapMaxBytes());
  }

  private void request(GcPhaseMXBean now) {
    CollectionHistory history =
        last == null ? CollectionHistory.empty(historyLimit) : last.history();
    request =
        new FutureTask<>(
            () -> {
              GcPhaseMXBean bean = agent.read();
              return new Answer(bean, history.update(bean));
            });
    pausesAtRequest = now.getPauseCount();
    sinceRequest.reset().start();
    Daemons.thread("gcphase-agent-read", request).start();
  }

  /** Returns whether the request succeeded. */
  private boolean take(FutureTask<Answer> done) {
    request = null;
    connecting = false;
    try {
      last = Uninterruptibles.getUninterruptibly(done);
      failure = null;
    } catch (ExecutionException e) {
      last = null;
      failure = e.getCause();
    }
    return failure == null;
  }

  private GcPhaseMXBean combine(GcPhaseMXBean now, boolean fresh) {
    Answer answer = isHeapFull(now) ? null : last;
    String problem = problem(now);
    GcPhaseMXBean totals = answer == null ? now : answer.bean();
    // Only the agent has the application's scopes, and earlier cycles to estimate from.
    GcPhaseMXBean activity =
        fresh && !now.isPaused() && totals.getState() != GcState.IDLE ? totals : now;
    JsonObject values = RecordJson.attributes(totals);
    JsonObject current = RecordJson.attributes(activity);
    ACTIVITY.forEach(name -> values.add(name, current.get(name)));
    if (!problem.isEmpty()) {
      values.addProperty("Status", Status.degraded(problem).text());
    }
    return JsonBean.of(
        values,
        (bean, operation, arguments) -> {
          if (!operation.getName().equals("recentCollections")) {
            throw new UnsupportedOperationException(
                operation.getName() + " could wait for a pause");
          }
          int limit = (Integer) arguments[0];
          return answer == null
              ? now.recentCollections(limit)
              : Lists.reverse(answer.history().collections()).stream().limit(limit).toList();
        });
  }

  private String problem(GcPhaseMXBean now) {
    if (isHeapFull(now)) {
      return "the heap is nearly full, so the agent is not called; totals and findings count from the start of this command";
    }
    if (last != null) {
      return request != null
              && now.getPauseCount() > pausesAtRequest
              && sinceRequest.elapsed().toSeconds() > 0
          ? "the agent has not answered for "
              + sinceRequest.elapsed().toSeconds()
              + " s; totals and findings are from its last answer"
          : "";
    }
    if (failure instanceof NoBeanException) {
      return "";
    }
    return "totals and findings count from the start of this command, as the agent "
        + (failure == null ? "has not answered yet" : "cannot be read: " + failure.getMessage());
  }
}
