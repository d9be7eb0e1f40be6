package io.github.gcphase.internal.core.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.doNothing;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import com.google.common.base.Ticker;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.testing.Await;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class EngineTest {
  private final Analysis analysis =
      Analysis.live(Duration.ofMinutes(1), Duration.ofMillis(500), System.nanoTime());
  private final Model model = analysis.model();
  private final Source source = source();
  private final Engine engine = new Engine(analysis, Ticker.systemTicker(), wake -> source);

  private static Source source() {
    Source source = mock(Source.class);
    when(source.currentStatus()).thenReturn(Status.ok("all"));
    return source;
  }

  @Test
  void aFailedDrainShowsInTheStatusAndIsCountedOnce() {
    doThrow(new OutOfMemoryError()).when(source).drain(anyLong());
    assertThat(engine.read().currentStatus().text()).startsWith("DEGRADED: the figures may be old");
    assertThat(engine.read().snapshot().lostEvents()).isEqualTo(1);
    doNothing().when(source).drain(anyLong());
    assertThat(engine.read().currentStatus().text())
        .isEqualTo("OK: all; last error: reading GC events: java.lang.OutOfMemoryError");
  }

  @Test
  void aGetterDoesNotWaitForADrainThatIsStuck() throws InterruptedException {
    Semaphore entered = new Semaphore(0);
    Semaphore disk = new Semaphore(0);
    doAnswer(
            call -> {
              entered.release();
              disk.acquire();
              return null;
            })
        .when(source)
        .drain(anyLong());
    Thread stuck = new Thread(engine::read);
    stuck.start();
    entered.acquire();
    assertThat(engine.read().currentStatus().text()).startsWith("DEGRADED").contains("taking long");
    disk.release(2);
    stuck.join();
    assertThat(engine.read().currentStatus().text()).isEqualTo("OK: all");
  }

  @Test
  void wakingTheReaderDoesNotShortenItsBackOff() {
    List<Long> attempts = new CopyOnWriteArrayList<>();
    AtomicReference<Runnable> wake = new AtomicReference<>();
    doAnswer(
            call -> {
              attempts.add(System.nanoTime());
              wake.get().run();
              throw new OutOfMemoryError();
            })
        .when(source)
        .drain(anyLong());
    try (Engine failing =
        new Engine(
            analysis,
            Ticker.systemTicker(),
            given -> {
              wake.set(given);
              return source;
            })) {
      failing.start();
      Await.until("it tries again", () -> attempts.size() > 1);
    }
    assertThat(Duration.ofNanos(attempts.get(1) - attempts.get(0)))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(2));
  }

  @Test
  void aClosedEngineIsNotOk() {
    engine.close();
    assertThat(engine.read().currentStatus().text()).isEqualTo("DEGRADED: the monitor is closed");
  }

  @Test
  void withNoMemoryForAReadingTheLastOneServes() {
    model.accept(new Event.Pauses(null, 3, System.nanoTime(), 1000));
    Reading last = engine.read();
    when(source.detail()).thenThrow(new OutOfMemoryError());
    assertThat(engine.read().snapshot()).isSameAs(last.snapshot());
    assertThat(engine.read().currentStatus().text()).startsWith("DEGRADED: the figures may be old");
  }

  @Test
  void theSourceIsClosedOnce() {
    engine.start();
    engine.close();
    engine.close();
    verify(source).close();
  }
}
