package io.github.gcphase.internal.jmx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.gcphase.Finding;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.management.Notification;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;

class NotificationFactoryTest {
  @Test
  void namesEachChangeOfAFinding() {
    List<Notification> sent = new ArrayList<>();
    NotificationFactory factory =
        new NotificationFactory(MBeanRegistrations.NAME, Duration.ZERO, sent::add);
    factory.findingIsActive("A");
    factory.findingChanged(
        new Finding(1, "A", "CRITICAL", "a\nb", "", 5, -1, 0, 1, -1, -1, "", -1));
    factory.findingChanged(new Finding(1, "A", "CRITICAL", "a", "", 5, 9, 0, 1, -1, -1, "", -1));
    factory.findingChanged(new Finding(1, "A", "WARNING", "a", "", 12, -1, 0, 1, -1, -1, "", -1));
    assertThat(sent)
        .extracting(
            Notification::getMessage, each -> ((CompositeData) each.getUserData()).get("change"))
        .containsExactly(
            tuple("CRITICAL A: a b", "CHANGED"),
            tuple("CLEARED A: a", "CLEARED"),
            tuple("WARNING A: a", "STARTED"));
  }
}
