package io.github.gcphase.internal.source;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.common.base.Ticker;
import io.github.gcphase.internal.core.engine.HeapGuard;
import io.github.gcphase.internal.core.engine.Source;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.event.JvmInfo;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.source.cgroup.Cgroup;
import io.github.gcphase.internal.source.dedup.GcLog;
import io.github.gcphase.internal.source.dedup.LocalSource;
import io.github.gcphase.internal.source.hotspot.HotSpotLog;
import io.github.gcphase.internal.source.notification.CollectorBean;
import io.github.gcphase.internal.source.notification.GcNotificationQueue;
import io.github.gcphase.internal.source.openj9.OpenJ9Log;
import io.github.gcphase.internal.source.openj9.VerboseLogFiles;
import io.github.gcphase.internal.source.vmlog.Jcmd;
import io.github.gcphase.internal.source.vmlog.VmFlags;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.Consumer;

/** Chooses and builds the source for this JVM. */
public final class Sources {

  private Sources() {}

  /**
   * Returns a started source.
   *
   * @param wake called after each GC notification
   */
  public static Source local(Jcmd jcmd, Options options, Consumer<Event> sink, Runnable wake) {
    // "Eclipse OpenJ9 VM", or "IBM J9 VM".
    VerboseLogFiles openJ9 =
        System.getProperty("java.vm.name", "").contains("J9") ? VerboseLogFiles.ofThisJvm() : null;
    GcNotificationQueue notifications =
        new GcNotificationQueue(
            ManagementFactory.getGarbageCollectorMXBeans(),
            openJ9 == null
                ? CollectorBean::named
                : openJ9.isMetronome() ? CollectorBean::ofMetronome : CollectorBean::ofOpenJ9,
            wake);
    HeapGuard.ofThisJvm().follow(notifications.totals());
    GcLog log =
        openJ9 != null
            ? new OpenJ9Log(openJ9, sink)
            : new HotSpotLog(jcmd, options, notifications.countsMarkPauses(), sink);
    LocalSource source = new LocalSource(notifications, log, options, sink, Ticker.systemTicker());
    try {
      // Only now, so that it does not delay the start of the log.
      Cgroup cgroup = new Cgroup(new File("/proc/self"));
      JvmInfo jvm = describeJvm(jcmd, cgroup);
      long uptimeMillis = ManagementFactory.getRuntimeMXBean().getUptime();
      sink.accept(new Event.Uptime(System.nanoTime(), uptimeMillis * 1_000_000));
      sink.accept(new Event.Jvm(jvm));
      source.sampleWithEachDrain(
          now -> cgroup.sampleCpu(now, sink), new MemoryUseSampler(jvm, cgroup, sink)::sample);
      return source;
    } catch (RuntimeException | Error e) {
      source.close();
      throw e;
    }
  }

  private static JvmInfo describeJvm(Jcmd jcmd, Cgroup cgroup) {
    VmFlags flags;
    try {
      flags = VmFlags.of(jcmd);
    } catch (IOException | SecurityException e) {
      // The GC log needs VM.flags too, so its failure reports this one in Status.
      flags = new VmFlags("");
    }
    // The options that the user gave. VM.flags would add those that the JVM chose itself.
    List<String> jvmOptions = ManagementFactory.getRuntimeMXBean().getInputArguments();
    String options =
        String.join(" ", jvmOptions.stream().filter(word -> word.startsWith("-X")).toList());

    JvmInfo known =
        new JvmInfo(
            ProcessHandle.current().pid(),
            Runtime.version().toString(),
            Runtime.getRuntime().maxMemory(),
            UNKNOWN,
            Runtime.getRuntime().availableProcessors(),
            cgroup.memoryBytes(),
            JvmInfo.gcFlags(flags.withCompressedOops(options)));
    // Under Serial and Parallel, maxMemory is less than -Xmx by one survivor space.
    return known.merge(flags.heapSizes());
  }
}
