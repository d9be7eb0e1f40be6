package io.github.gcphase.internal.tools.serve;

import io.github.gcphase.internal.core.engine.Endings;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.engine.Reading;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.jmx.MBeanRegistrations;
import io.github.gcphase.internal.jmx.sampling.JfrSampler;
import io.github.gcphase.internal.record.Ending;
import io.github.gcphase.internal.record.FullHeapEvidence;
import io.github.gcphase.internal.record.Recorder;
import io.github.gcphase.internal.record.ServiceId;
import io.github.gcphase.internal.source.remote.RemoteMonitor;
import java.io.IOException;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import org.jspecify.annotations.Nullable;

/** One life of the target: its monitor, its beans and its record. */
final class TargetLife implements AutoCloseable {
  private final long pid;
  private final MBeanServer beans = MBeanServerFactory.newMBeanServer();
  private final RemoteMonitor monitor;
  private final FullHeapEvidence fullHeap;
  private final @Nullable Recorder recorder;
  private final JfrSampler sampler;
  private final MBeanRegistrations registrations;

  /**
   * Starts to monitor. The exception's message is one line for the user.
   *
   * @param seen the endings up to the life that this process saw last, or null if this is its first
   */
  TargetLife(
      long pid, ServiceId service, Options options, @Nullable Endings seen, ServeOutput output)
      throws IOException, JMException {
    this.pid = pid;
    monitor =
        RemoteMonitor.open(
            pid,
            options,
            engine -> output.listenTo(pid, engine.analysis(), options.pauseThreshold()));
    Engine engine = monitor.engine();
    fullHeap = FullHeapEvidence.listeningTo(engine);
    Path dir = options.record();
    recorder = dir == null ? null : Recorder.ofAnotherJvm(dir, service, pid);
    engine.setEndings(seen != null ? seen : recorder != null ? recorder.endings() : Endings.NONE);
    if (recorder != null) {
      recorder.follow(engine);
    }
    sampler = TargetSampler.open(monitor, options);
    registrations = new MBeanRegistrations(beans, engine, options.pauseThreshold(), sampler);
    PlatformBeans.register(beans, monitor);
  }

  long pid() {
    return pid;
  }

  MBeanServer beans() {
    return beans;
  }

  RemoteMonitor monitor() {
    return monitor;
  }

  /** Those of the earlier lives, and after {@link #finish} this one's too. */
  Endings endings() {
    return monitor.engine().read().endings();
  }

  /**
   * Ends the record, and returns how the life or its monitoring ended. The beans keep answering.
   */
  Ending finish() {
    RemoteMonitor.Exit exit = monitor.exit();
    Ending ending =
        exit == null
            ? Ending.of(Ending.Kind.MONITOR_STOPPED, System.currentTimeMillis())
            : fullHeap.refine(TargetEnding.of(exit, monitor.gcCounters()));
    if (recorder != null) {
      recorder.finish(ending);
    }
    if (exit != null) {
      // Clients read this bean until the next JVM starts, and that may never happen.
      Reading last = monitor.engine().read();
      monitor.engine().setEndings(ending.addTo(last.endings(), last.findings().topHeadline()));
    }
    sampler.close();
    return ending;
  }

  @Override
  public void close() {
    registrations.close();
    monitor.close();
  }
}
