package io.github.gcphase.internal.source;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.core.event.MemoryArea;
import io.github.gcphase.internal.source.cgroup.Cgroup;
import java.io.File;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MemoryUseSamplerTest {
  private static final long SECOND = 1_000_000_000;

  private final Map<MemoryArea, Event.MemoryUse> uses = new EnumMap<>(MemoryArea.class);

  @Test
  void followsEachAreaOfThisJvmOnceASecond() {
    MemoryUseSampler sampler = sampler("-XX:MaxDirectMemorySize=1g", "-XX:MaxDirectMemorySize=96M");
    ByteBuffer buffer = ByteBuffer.allocateDirect(8 << 20);
    long now = System.nanoTime();
    try {
      sampler.sample(now);
    } finally {
      Reference.reachabilityFence(buffer);
    }

    assertThat(uses.get(MemoryArea.DIRECT).usedBytes()).isGreaterThanOrEqualTo(8 << 20);
    assertThat(uses.get(MemoryArea.DIRECT).maxBytes()).isEqualTo(96 << 20);
    assertThat(uses.get(MemoryArea.OLD_GENERATION).maxBytes())
        .isBetween(Runtime.getRuntime().maxMemory() / 2, Runtime.getRuntime().maxMemory());
    assertThat(uses.get(MemoryArea.METASPACE).maxBytes()).isEqualTo(-1);
    Event.MemoryUse code = uses.get(MemoryArea.CODE_CACHE);
    assertThat(code.usedBytes()).isBetween(1L << 19, code.maxBytes());
    assertThat(uses.get(MemoryArea.NON_HEAP).usedBytes())
        .isGreaterThan(uses.get(MemoryArea.METASPACE).usedBytes() + (8 << 20));

    uses.clear();
    sampler.sample(now + SECOND / 2);
    assertThat(uses).isEmpty();
    sampler.sample(now + SECOND);
    assertThat(uses).containsKey(MemoryArea.DIRECT);
  }

  @Test
  void withoutTheFlagDirectBuffersMayTakeAsMuchAsTheHeap() {
    sampler().sample(System.nanoTime());
    assertThat(uses.get(MemoryArea.DIRECT).maxBytes()).isEqualTo(Runtime.getRuntime().maxMemory());
  }

  private MemoryUseSampler sampler(String... flags) {
    return new MemoryUseSampler(
        new JvmInfo(1, "", -1, -1, -1, -1, List.of(flags)),
        new Cgroup(new File("/proc/self")),
        event -> uses.put(((Event.MemoryUse) event).area(), (Event.MemoryUse) event));
  }
}
