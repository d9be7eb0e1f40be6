package io.github.gcphase.internal.tools.jconsole;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.CollectionSummary;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

class AxisTest {
  private static final ZoneId INDIA = ZoneId.of("Asia/Kolkata");

  @Test
  void spansAnOldIncidentInRoundLocalHours() {
    long start = Instant.parse("2019-03-04T05:00:00Z").toEpochMilli();
    List<CollectionSummary> old =
        List.of(
            SampleCollections.young(1, start, 0),
            SampleCollections.young(2, start + 2_700_000, 2_700_000),
            SampleCollections.young(3, start + 10_800_000, 10_800_000));
    Axis axis = new Axis(old, INDIA);
    assertThat(old).map(axis::place).containsExactly(0.0, 0.25, 1.0);
    // JDKs name the zone differently.
    assertThat(axis.caption()).matches("from 2019-03-04 10:30 (IST|GMT\\+05:30)");
    assertThat(axis.ticks(4)).map(Axis.Tick::label).containsExactly("11:00", "12:00", "13:00");
  }

  @Test
  void countsSecondsWithoutAWallClock() {
    assertThat(new Axis(SampleCollections.young(1, 21), INDIA).ticks(2))
        .containsExactly(new Axis.Tick(0.45, "10 s"), new Axis.Tick(0.95, "20 s"));
  }

  @Test
  void goesByOrderWhenTimesAreUnknownOrStartAgain() {
    for (double end : new double[] {-1, 5}) {
      List<CollectionSummary> all =
          List.of(
              SampleCollections.young(1, -1, 9000),
              SampleCollections.young(11, -1, end),
              SampleCollections.young(21, -1, 9500));
      Axis axis = new Axis(all, INDIA);
      assertThat(all).map(axis::place).containsExactly(0.0, 0.5, 1.0);
      assertThat(axis.ticks(2)).map(Axis.Tick::label).containsExactly("#10", "#20");
    }
  }

  @Test
  void putsASingleCollectionAtTheRightWithNoTimeBeforeTheStart() {
    CollectionSummary only = SampleCollections.young(1, -1, 40);
    Axis axis = new Axis(List.of(only), INDIA);
    assertThat(axis.place(only)).isEqualTo(1);
    assertThat(axis.ticks(5)).map(Axis.Tick::label).containsExactly("0 s", "0.02 s", "0.04 s");
  }
}
