package io.github.gcphase.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Setup;
import io.github.gcphase.testing.Witness;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.RuntimeMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A sleeping application causes no collection, so each one while it holds a full heap is gcphase's.
 * With a GC listener that stays subscribed they never end.
 */
class FullHeapIT {
  private static final int MOST_EXTRA_COLLECTIONS = 5;

  @TempDir Path temp;

  static Stream<Arguments> hosts() {
    List<Arguments> hosts = new ArrayList<>();
    for (Setup setup : stopTheWorldSetups().toList()) {
      hosts.add(Arguments.of(setup, "detail=full", false));
      if (setup.collector().equals("G1") && setup.jdk().equals(Jdk.hosts().get(0))) {
        hosts.add(Arguments.of(setup, "detail=off", true));
      }
    }
    return hosts.stream();
  }

  @ParameterizedTest(name = "{0}, {1}, with a listener on the bean: {2}")
  @MethodSource("hosts")
  void aFullHeapIsLeftAloneAndEveryPauseIsCounted(Setup setup, String detail, boolean listener)
      throws IOException {
    List<String> flags = new ArrayList<>(setup.flags());
    flags.addAll(List.of("-Xms64m", "-Xmx64m", Host.agent(detail, "dir=" + Trial.place(temp))));
    try (Trial trial =
        Trial.launch(temp, setup.jdk(), List.of(), flags, FillsHeap.class.getName())) {
      trial.run("await-bean", listener ? "listen" : "await-bean", "await-started", "fill 1024");
      RuntimeMXBean runtime =
          ManagementFactory.getPlatformMXBean(trial.host.connection(), RuntimeMXBean.class);
      long collections = Long.parseLong(runtime.getSystemProperties().get("collections"));
      assertThat(collections).isLessThanOrEqualTo(MOST_EXTRA_COLLECTIONS);
      trial.awaitPauseCountAfterOutOfMemory(setup);
      trial.assertEndsClean();
    }
  }

  /** ZGC and Shenandoah run cycles by themselves for as long as the heap is full. */
  static Stream<Setup> stopTheWorldSetups() {
    return OutOfMemoryIT.setups().filter(setup -> setup.collector().matches("G1|Parallel|Serial"));
  }

  @ParameterizedTest
  @MethodSource("stopTheWorldSetups")
  void aHeapThatFillsAtTheTopOfMainIsLeftAlone(Setup setup) throws IOException {
    long extra = fullCollections(setup, Host.agent()) - fullCollections(setup);
    assertThat(extra).isLessThanOrEqualTo(MOST_EXTRA_COLLECTIONS);
  }

  private long fullCollections(Setup setup, String... agent) throws IOException {
    Witness witness = new Witness(Files.createTempFile(temp, "gc", ".log"));
    List<String> flags = new ArrayList<>(setup.flags());
    flags.addAll(List.of(agent));
    flags.addAll(List.of(witness.flag(), "-DatOnce=true"));
    assertThat(HoldsHeap.run(setup.jdk(), flags, Integer.MAX_VALUE)).isPositive();
    return witness.pauses().stream().filter(pause -> pause.text().startsWith("Pause Full")).count();
  }

  /** Serial, because G1's regions make the result vary by a megabyte. */
  @Test
  void theAgentTakesLittleHeapFromALeak() throws IOException {
    List<String> alone = List.of("-XX:+UseSerialGC", "-Xms64m");
    List<String> watched = Lists.asList(Host.agent(), alone.toArray(String[]::new));
    assertThat(
            HoldsHeap.run(Jdk.current(), alone, Integer.MAX_VALUE)
                - HoldsHeap.run(Jdk.current(), watched, Integer.MAX_VALUE))
        .isBetween(500, 2800);
  }
}
