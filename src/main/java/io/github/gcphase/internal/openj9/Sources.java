package io.github.gcphase.internal.openj9;

import io.github.gcphase.Detail;
import io.github.gcphase.internal.engine.Source;
import io.github.gcphase.internal.local.LocalSource;
import io.github.gcphase.internal.model.Event;
import io.github.gcphase.internal.options.Options;
import io.github.gcphase.internal.vmlog.Jcmd;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.RuntimeMXBean;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/** Chooses the source for this JVM. */
public final class Sources {
  private Sources() {}

  /** Returns one that follows the verbose log on OpenJ9, and HotSpot's on any other JVM. */
  public static Source local(Jcmd jcmd, Options options, Consumer<Event> sink, Runnable wake) {
    // "Eclipse OpenJ9 VM", or "IBM J9 VM".
    if (!System.getProperty("java.vm.name", "").contains("J9")) {
      return new LocalSource(jcmd, options, sink, wake);
    }
    RuntimeMXBean jvm = ManagementFactory.getRuntimeMXBean();
    List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
    Options off =
        new Options(
            Detail.OFF, options.window(), options.dir(), options.delay(), options.pauseThreshold());
    return new OpenJ9Source(
        new LogName(
            jvm.getInputArguments(),
            ProcessHandle.current().pid(),
            Instant.ofEpochMilli(jvm.getStartTime())),
        options.detail(),
        () -> collectors.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum(),
        held -> new LocalSource(jcmd, off, held, wake),
        sink,
        System.nanoTime());
  }
}
