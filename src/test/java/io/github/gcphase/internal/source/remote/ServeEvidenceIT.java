package io.github.gcphase.internal.source.remote;

import static java.lang.management.ManagementFactory.getPlatformMXBean;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import io.github.gcphase.Detail;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.TimelineJvm;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.core.model.ModelListener;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.jmx.GcPhaseMXBeanImpl;
import io.github.gcphase.internal.source.cgroup.Cgroup;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Witness;
import java.io.File;
import java.io.IOException;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;
import java.lang.management.RuntimeMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import javax.management.MBeanServerConnection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** From outside, the findings get the same facts of the target as under the agent. */
@EnabledOnOs(OS.LINUX)
class ServeEvidenceIT {
  @TempDir Path folder;

  @Test
  void itDescribesAndSamplesTheTargetAndNotItself() throws Exception {
    // The perf counter with the arguments ends before the last flags.
    try (Host host =
            Host.withAgent(
                "-Dpassword=" + "s3cret".repeat(200),
                "-XX:ActiveProcessorCount=7",
                "-XX:G1HeapRegionSize=2m");
        Served served = Served.logging(host.child().pid(), "dir=" + folder)) {
      GcPhaseMXBean bean = served.bean();
      TimelineJvm jvm = bean.timeline().jvm();
      assertThat(jvm).isEqualTo(host.bean().timeline().jvm());
      assertThat(List.of(jvm.pid(), jvm.cpus(), jvm.maxHeapBytes(), jvm.regionBytes()))
          .containsExactly(host.child().pid(), 7L, 128L << 20, 2L << 20);

      MBeanServerConnection server = served.connector().getMBeanServerConnection();
      ClassLoadingMXBean classes = getPlatformMXBean(host.connection(), ClassLoadingMXBean.class);
      long loaded = classes.getTotalLoadedClassCount();
      assertThat(getPlatformMXBean(server, ClassLoadingMXBean.class).getTotalLoadedClassCount())
          .isBetween(loaded, classes.getTotalLoadedClassCount());
      assertThat(getPlatformMXBean(server, MemoryMXBean.class).getHeapMemoryUsage().getMax())
          .isEqualTo(128L << 20);
      RuntimeMXBean runtime = getPlatformMXBean(server, RuntimeMXBean.class);
      RuntimeMXBean own = getPlatformMXBean(host.connection(), RuntimeMXBean.class);
      assertThat(runtime.getName()).isEqualTo(own.getName());
      assertThat(runtime.getVmVersion()).isEqualTo(own.getVmVersion());
      assertThat(runtime.getInputArguments()).isEqualTo(jvm.flags());
      assertThat(own.getSystemProperties()).containsAllEntriesOf(runtime.getSystemProperties());
      assertThat(runtime.getSystemProperties())
          .containsKey("java.version")
          .doesNotContainKey("password");

      // A busy machine may not run the workload within one sample.
      Await.untilAsserted(
          () -> assertThat(sample(bean, host)).contains("humongous allocations", "Workload.run"));
      assertThat(folder.toFile().list()).as("the GC log's folder alone").hasSize(1);
    }
  }

  @Test
  void itReadsTheMemoryAreasAsTheJvmsOwnPoolsDo() throws Exception {
    Map<MemoryArea, Event.MemoryUse> seen = new ConcurrentHashMap<>();
    ModelListener listener =
        new ModelListener() {
          @Override
          public void event(Event event) {
            if (event instanceof Event.MemoryUse use) {
              seen.put(use.area(), use);
            }
          }
        };
    List<String> flags =
        List.of(
            "-XX:+UseSerialGC",
            "-Xmn32m",
            "-XX:MaxMetaspaceSize=40m",
            "-Xms128m",
            "-XX:+AlwaysPreTouch");
    try (Host host = Host.start(Jdk.current(), flags)) {
      Map<String, MemoryPoolMXBean> pools =
          Maps.uniqueIndex(
              ManagementFactory.getPlatformMXBeans(host.connection(), MemoryPoolMXBean.class),
              MemoryPoolMXBean::getName);
      host.run("keep 10", "gc");
      // Without the jar's manifest this process cannot run a diagnostic command.
      try (RemoteMonitor monitor =
          RemoteMonitor.open(
              host.child().pid(),
              Options.DEFAULTS.withDetail(Detail.OFF),
              engine -> engine.model().addListener(listener))) {
        Await.until("a sample", () -> seen.containsKey(MemoryArea.NON_HEAP));
        MemoryUsage old = pools.get("Tenured Gen").getUsage();
        assertThat(seen.get(MemoryArea.OLD_GENERATION))
            .extracting("usedBytes", "committedBytes", "maxBytes")
            .containsExactly(old.getUsed(), old.getCommitted(), 96L << 20);
        MemoryUsage metaspace = pools.get("Metaspace").getUsage();
        assertThat(seen.get(MemoryArea.METASPACE).maxBytes()).isEqualTo(metaspace.getMax());
        assertThat(seen.get(MemoryArea.METASPACE).usedBytes())
            .isBetween(1L << 20, metaspace.getUsed());
        assertThat(seen.get(MemoryArea.NON_HEAP).usedBytes())
            .isBetween(metaspace.getUsed(), 96L << 20);

        MemoryPoolMXBean code = pools.get("CodeCache");
        long committed = code.getUsage().getCommitted();
        TargetMemory memory =
            new TargetMemory(new Cgroup(new File("/proc/self")), null, listener::event);
        memory.readCodeCache((command, none) -> Targets.jcmd(host.child().pid(), command));
        memory.sample(0, -1);
        Event.MemoryUse cache = seen.get(MemoryArea.CODE_CACHE);
        assertThat(cache.maxBytes()).isEqualTo(code.getUsage().getMax());
        assertThat(cache.committedBytes()).isBetween(committed, code.getUsage().getCommitted());
        assertThat(cache.usedBytes()).isBetween(1L, cache.committedBytes());
      }
    }
  }

  /** Its counters' file is marked as ready by then, and lacks the frequency of their clock. */
  @Test
  void aJvmThatIsStillRunningItsAgentsIsWaitedFor() throws Exception {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", OldWorkload.class.getName());
    Path agent = folder.resolve("agent.jar");
    new JarOutputStream(Files.newOutputStream(agent), manifest).close();
    List<String> flags = List.of("-javaagent:" + agent, "-XX:+DisableAttachMechanism");
    try (Host host = Host.start(Host.command(Jdk.current(), flags, OldWorkload.class))) {
      host.child().awaitOut("premain");
      FutureTask<RemoteMonitor> open =
          new FutureTask<>(() -> RemoteMonitor.open(host.child().pid(), Options.DEFAULTS));
      Thread opener = new Thread(open);
      opener.start();
      Await.until(
          "it has read the file",
          () -> open.isDone() || opener.getState() == Thread.State.TIMED_WAITING);
      host.child().process().getOutputStream().write('\n');
      host.run("gc 0");
      try (RemoteMonitor monitor = open.get()) {
        host.run("gc 1");
        GcPhaseMXBean bean = GcPhaseMXBeanImpl.of(monitor.engine());
        assertThat(bean.getPauseCount()).isOne();
        assertThat(bean.getTotalPauseMillis())
            .isStrictlyBetween(
                0.0, (double) System.currentTimeMillis() - monitor.startEpochMillis());
        assertThat(bean.getGcFlags()).contains("-Xmx128m");
      }
    }
  }

  private static String sample(GcPhaseMXBean bean, Host host) throws IOException {
    CompletableFuture<String> sites =
        CompletableFuture.supplyAsync(() -> bean.sampleHumongousSites(1));
    while (!sites.isDone()) {
      host.run("drop-arrays 1");
    }
    return sites.join();
  }

  static Stream<Arguments> collectors() {
    if (!Boolean.getBoolean("gcphase.everySetup")) {
      Jdk oldest = Jdk.all().get(0);
      return Stream.of(Arguments.of(oldest, "G1"), Arguments.of(oldest, "Parallel"));
    }
    return Jdk.all().stream()
        .flatMap(
            jdk ->
                Stream.of("G1", "Parallel", "Serial", "Z", "Shenandoah")
                    .limit(jdk.version() < 17 ? 3 : 5)
                    .map(collector -> Arguments.of(jdk, collector)));
  }

  @ParameterizedTest
  @MethodSource("collectors")
  void theCountersAloneGiveTheHeapAndTheFlags(Jdk jdk, String collector) throws Exception {
    String flag = "-XX:+Use" + collector + "GC";
    try (Host host =
            Targets.start(jdk, "-Dlong=" + "x".repeat(1024), flag, "-XX:+DisableAttachMechanism");
        RemoteMonitor monitor = RemoteMonitor.open(host.child().pid(), Options.DEFAULTS)) {
      JvmInfo jvm = monitor.engine().model().jvm();
      assertThat(jvm.maxHeapBytes()).isEqualTo(128 << 20);
      assertThat(jvm.feature()).isEqualTo(jdk.version());
      assertThat(jvm.cpus()).isEqualTo(Runtime.getRuntime().availableProcessors());
      assertThat(jvm.flags()).containsExactly("-Xmx128m", "-Xmn16m", flag);
    }
  }

  @Test
  void aJvmFrozenInAPauseIsCpuStarved() throws Exception {
    Witness witness = new Witness(folder.resolve("witness.log"));
    try (Host host = Targets.start(Jdk.current(), witness.flag());
        Served served = Served.logging(host.child().pid(), "pauseThreshold=300ms", "--json")) {
      GcPhaseMXBean bean = served.bean();
      host.run("keep 300000");
      Targets.stopInFullCollection(host, witness);
      Await.until("a long pause", () -> bean.getCurrentPauseMillis() > 1500);
      Targets.signal(host.child(), "CONT");
      host.finish();

      assertThat(bean.getFindingCodes()).as(bean.diagnose()).contains("CPU_STARVED");
      assertThat(bean.getFindingCodes()).doesNotContain("LONG_PAUSE");
      Await.untilAsserted(
          () -> {
            assertThat(Served.events(served.child(), "finding"))
                .anyMatch(line -> line.get("code").getAsString().equals("CPU_STARVED"));
            assertThat(Served.events(served.child(), "long_pause"))
                .map(line -> line.get("pauseMillis").getAsDouble())
                .isEqualTo(
                    witness.pauses().stream()
                        .map(Witness.Pause::millis)
                        .filter(millis -> millis >= 300)
                        .toList());
          });
    }
  }

  /** No JDK that CI has knows the flag, so these JVMs ignore it and keep their files in /tmp. */
  @Test
  void altTempDirIsReadFromTheCountersFileAndElseFromTheFlag() throws Exception {
    String ignore = "-XX:+IgnoreUnrecognizedVMOptions";
    String flag = "-XX:AltTempDir=" + folder;
    try (Host counted = Targets.start(Jdk.current(), ignore, flag);
        Host uncounted = Targets.start(Jdk.current(), ignore, flag, "-XX:-UsePerfData")) {
      assertThat(ProcFs.tempFolder(counted.child().pid())).isEqualTo(Path.of("/tmp").toRealPath());
      ServeLifeIT.assertRefused(Served.launch(uncounted.child().pid()), "java " + flag + " -jar");
    }
  }
}
