package io.github.gcphase.internal.source.hotspot;

import static io.github.gcphase.internal.core.event.Units.NO_TIME;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.engine.ModelSink;
import io.github.gcphase.internal.core.engine.Source;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.model.ModelListener;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.source.Sources;
import io.github.gcphase.internal.source.notification.CollectorBean;
import io.github.gcphase.internal.source.notification.GcNotificationQueue;
import io.github.gcphase.internal.source.vmlog.LocalJcmd;
import io.github.gcphase.testing.Await;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Memory runs out at a chosen event of a real collection in this JVM. */
class HotSpotSourceTest {
  private final Model model = new Model(Duration.ofMinutes(1), 10, System.nanoTime());
  private final AtomicInteger failures = new AtomicInteger();
  private boolean armed;

  @TempDir Path dir;

  @ParameterizedTest(name = "detail {0}, at {1}, after the model recorded the pause: {2}")
  @CsvSource({
    "FULL, Begin, false",
    "FULL, PhaseEnd, false",
    "FULL, End, false",
    "FULL, End, true",
    "FULL, HeapInUse, false",
    "OFF, Begin, false",
    "OFF, End, false",
    "OFF, End, true"
  })
  void thePauseIsCountedOnce(Detail detail, String event, boolean after) {
    Options options = new Options(detail, Duration.ofMinutes(1), dir, Duration.ZERO, Duration.ZERO);
    // The JVM must not collect by itself in the short time that this takes.
    System.gc();
    model.observe(
        new ModelListener() {
          @Override
          public void collectionEnded(CompletedCollection collection) {
            failIf(after);
          }
        });
    ModelSink sink = new ModelSink(model);
    Source source =
        Sources.local(
            LocalJcmd.through(ManagementFactory.getPlatformMBeanServer()),
            options,
            emitted -> {
              failIf(!after && emitted.getClass().getSimpleName().equals(event));
              sink.accept(emitted);
            },
            () -> {});
    GcNotificationQueue jvm =
        new GcNotificationQueue(
            ManagementFactory.getGarbageCollectorMXBeans(), CollectorBean::named, () -> {});
    try {
      long before = jvm.jvmPauses();
      armed = true;
      System.gc();
      Await.until("it fails", () -> !drains(source) || failures.get() > 0);
      System.gc();
      Await.untilAsserted(
          () -> {
            assertThat(drains(source)).isTrue();
            assertThat(source.currentStatus().isOk()).isTrue();
            assertThat(pauses()).isEqualTo(jvm.jvmPauses() - before);
          });
      // Notifications arrive in order, so a duplicate would arrive before this one.
      long collections = model.snapshot(NO_TIME).collections();
      System.gc();
      Await.untilAsserted(
          () -> {
            assertThat(drains(source)).isTrue();
            assertThat(model.snapshot(NO_TIME).collections()).isGreaterThan(collections);
            assertThat(pauses()).isEqualTo(jvm.jvmPauses() - before);
          });
      assertThat(failures).hasValue(1);
      assertThat(model.now(System.nanoTime()).paused()).isFalse();
    } finally {
      source.close();
    }
    assertThat(dir).isEmptyDirectory();
  }

  private void failIf(boolean condition) {
    if (armed && condition) {
      armed = false;
      failures.incrementAndGet();
      throw new OutOfMemoryError("made up");
    }
  }

  private long pauses() {
    return model.snapshot(NO_TIME).pauses().count();
  }

  private static boolean drains(Source source) {
    try {
      source.drain(System.nanoTime());
      return true;
    } catch (OutOfMemoryError e) {
      return false;
    }
  }
}
