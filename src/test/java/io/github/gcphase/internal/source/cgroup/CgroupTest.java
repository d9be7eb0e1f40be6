package io.github.gcphase.internal.source.cgroup;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.internal.core.event.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CgroupTest {
  private static final long SECOND = 1_000_000_000;

  @TempDir Path proc;
  private final List<Event> events = new ArrayList<>();

  @Test
  void v2WithTheLowestLimitOnAnAncestor() throws IOException {
    write("meminfo", "MemTotal:        8000000 kB\nMemFree: 1 kB\n");
    write("7/cgroup", "0::/pod/app\n");
    write("7/mountinfo", "30 20 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n");
    write("7/root/sys/fs/cgroup/pod/cpu.max", "50000 100000\n");
    write(
        "7/root/sys/fs/cgroup/pod/cpu.stat", "nr_periods 40\nnr_throttled 9\nthrottled_usec 77\n");
    write("7/root/sys/fs/cgroup/pod/memory.max", "536870912\n");
    write("7/root/sys/fs/cgroup/pod/app/cpu.max", "200000 100000\n");
    write("7/root/sys/fs/cgroup/pod/app/memory.max", "max\n");
    Cgroup cgroup = new Cgroup(proc.resolve("7").toFile());
    for (long now = 0; now <= 2 * SECOND; now += SECOND) {
      cgroup.sampleCpu(now, events::add);
    }
    assertThat(events)
        .containsExactly(
            new Event.CpuQuota(0, 0.5, 40, 9, 77_000),
            new Event.CpuQuota(2 * SECOND, 0.5, 40, 9, 77_000));
    assertThat(cgroup.memoryBytes()).isEqualTo(536_870_912);
  }

  @Test
  void v1InAContainerThatMountsItsOwnCgroup() throws IOException {
    write("meminfo", "MemTotal: 1000 kB\n");
    write("7/cgroup", "5:cpuset:/x\n4:memory:/docker/a\n3:cpu,cpuacct:/docker/a\n0::/\n");
    write(
        "7/mountinfo",
        """
        1 0 0:1 /x /cg/cpuset ro - cgroup cgroup rw,cpuset
        2 0 0:2 /docker/a /cg/cpu ro - cgroup cgroup rw,cpu,cpuacct
        3 0 0:3 /docker/a /cg/memory ro - cgroup cgroup rw,memory
        """);
    write("7/root/cg/cpu/cpu.cfs_quota_us", "150000\n");
    write("7/root/cg/cpu/cpu.cfs_period_us", "100000\n");
    write("7/root/cg/cpu/cpu.stat", "nr_periods 5\nnr_throttled 2\nthrottled_time 123\n");
    write("7/root/cg/memory/memory.limit_in_bytes", "9223372036854771712\n");
    Cgroup cgroup = new Cgroup(proc.resolve("7").toFile());
    cgroup.sampleCpu(0, events::add);
    write("7/root/cg/cpu/cpu.cfs_quota_us", "-1\n");
    cgroup.sampleCpu(2 * SECOND, events::add);
    assertThat(events)
        .containsExactly(
            new Event.CpuQuota(0, 1.5, 5, 2, 123), new Event.CpuQuota(2 * SECOND, -1, -1, -1, -1));
    assertThat(cgroup.memoryBytes()).isEqualTo(1_024_000);
    // The limit is on a parent, which is outside the mount.
    write("7/root/cg/memory/memory.stat", "cache 4096\nhierarchical_memory_limit 524288\n");
    assertThat(cgroup.memoryBytes()).isEqualTo(524_288);
  }

  @Test
  void aProcessWhoseRootIsClosedIsReadThroughOurOwnMounts() throws IOException {
    write("meminfo", "MemTotal: 8000000 kB\n");
    write("7/cgroup", "0::/tomcat\n");
    write("7/status", "VmRSS:\t    9000 kB\nRssAnon:\t    3000 kB\n");
    write("self/mountinfo", "30 20 0:26 / /cg rw - cgroup2 cgroup2 rw\n");
    write("self/root/cg/tomcat/memory.max", "536870912\n");
    Cgroup cgroup = new Cgroup(proc.resolve("7").toFile());
    assertThat(cgroup.memoryBytes()).isEqualTo(536_870_912);
    assertThat(cgroup.nonHeapBytes(1000 * 1024)).isEqualTo(2000 * 1024);
    assertThat(cgroup.nonHeapBytes(4000 * 1024)).isEqualTo(-1);
  }

  @Test
  void withoutProcAllIsUnknown() {
    Cgroup cgroup = new Cgroup(proc.resolve("7").toFile());
    cgroup.sampleCpu(0, events::add);
    assertThat(events).isEmpty();
    assertThat(cgroup.memoryBytes()).isEqualTo(-1);
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(proc.resolve(name).getParent());
    Files.writeString(proc.resolve(name), text);
  }
}
