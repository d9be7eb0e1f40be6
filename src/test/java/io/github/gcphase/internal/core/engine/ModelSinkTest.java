package io.github.gcphase.internal.core.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.Kind;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.core.model.ModelListener;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ModelSinkTest {
  /** A source emits again what has thrown, so recorded pauses would count twice. */
  @Test
  void throwsOnlyForAnEventThatAddedNoPauseWhileTheHeapStaysFull() {
    Model model = new Model(Duration.ofMinutes(1), 1, 0);
    model.addListener(
        new ModelListener() {
          @Override
          public void event(Event event) {
            throw new OutOfMemoryError();
          }
        });
    ModelSink sink = new ModelSink(model);

    sink.accept(new Event.Pauses(Kind.FULL, 22, 1000, 100));
    assertThat(model.pauseCount()).isEqualTo(22);
    assertThat(model.snapshot(1000).lostEvents()).isOne();
    assertThatThrownBy(() -> sink.accept(new Event.Interrupted()))
        .isInstanceOf(OutOfMemoryError.class);
  }
}
