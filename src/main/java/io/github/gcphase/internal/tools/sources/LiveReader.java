package io.github.gcphase.internal.tools.sources;

import com.google.common.io.Closer;
import com.google.common.reflect.Reflection;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.agent.OptionsParser;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.jmx.GcPhaseMXBeanImpl;
import io.github.gcphase.internal.record.RecordJson;
import io.github.gcphase.internal.source.remote.RemoteMonitor;
import io.github.gcphase.internal.tools.client.Connection;
import io.github.gcphase.internal.tools.client.NoBeanException;
import io.github.gcphase.internal.tools.client.Target;
import io.github.gcphase.internal.tools.serve.TargetSampler;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads running JVMs, and keeps them open until it is closed. */
public final class LiveReader implements Closeable {
  /** A sample of a minute also has to start and parse its recording, in a JVM that may be busy. */
  private static final Duration OPERATION_TIMEOUT = Duration.ofMinutes(3);

  /** Applies the options for login and TLS. */
  public interface Connector {
    Connection open(Target target) throws IOException;
  }

  private final Closer closer = Closer.create();
  private final Connector connector;
  private final Duration timeout;
  private final @Nullable Duration fallback;
  private @Nullable GcPhaseMXBean operations;

  /**
   * @param fallback null if a JVM without a timeline is an error. Otherwise it gives what it can,
   *     and a pid whose agent cannot be read is monitored from outside for this long
   */
  public LiveReader(Connector connector, Duration timeout, @Nullable Duration fallback) {
    this.connector = connector;
    this.timeout = timeout;
    this.fallback = fallback;
  }

  /** Returns a connection whose time has begun to run. */
  public Connection connect(Target target) throws IOException {
    Connection connection = connector.open(target);
    closer.register(connection::close);
    connection.setDeadline(timeout);
    return connection;
  }

  /** Returns the bean of the JVM that was read last, for calling its operations. */
  public GcPhaseMXBean operations() {
    return Objects.requireNonNull(operations);
  }

  @Override
  public void close() throws IOException {
    closer.close();
  }

  JvmHistory read(Target target, Duration pauseThreshold, PrintWriter progress) throws IOException {
    try {
      return fromBean(target);
    } catch (IOException e) {
      if (fallback != null
          && target instanceof Target.Pid local
          && ProcessHandle.of(local.pid()).isPresent()) {
        progress.println("Monitoring " + target + " for " + fallback.toSeconds() + " s ...");
        return fromOutside(local, fallback, pauseThreshold, e);
      }
      throw e;
    }
  }

  private JvmHistory fromBean(Target target) throws IOException {
    Connection connection = connect(target);
    GcPhaseMXBean bean = connection.read();
    operations =
        Reflection.newProxy(
            GcPhaseMXBean.class,
            (proxy, method, arguments) -> {
              connection.setDeadline(OPERATION_TIMEOUT);
              try {
                return method.invoke(bean, arguments);
              } catch (InvocationTargetException e) {
                throw e.getTargetException();
              }
            });
    Status status = Status.parse(bean.getStatus());
    if (fallback == null && status.kind() == Status.Kind.DOWN) {
      throw new IOException("cannot read " + target + ": " + status.reason());
    }
    try {
      return JvmHistory.of(target.toString(), bean, List.of());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (SecurityException e) {
      if (fallback == null) {
        throw new IOException("this login may call no operation; use a readwrite role", e);
      }
      String note = "This login is read-only, so it cannot read the timeline, or what was checked.";
      return JvmHistory.of(
          JvmHistory.Kind.LIVE,
          target.toString(),
          "",
          RecordJson.attributes(bean),
          "",
          List.of(note));
    }
  }

  private JvmHistory fromOutside(
      Target.Pid target, Duration time, Duration pauseThreshold, IOException agentFailure)
      throws IOException {
    Options options = OptionsParser.parse("pauseThreshold=" + pauseThreshold.toMillis());
    RemoteMonitor monitor = RemoteMonitor.open(target.pid(), options);
    closer.register(monitor::close);
    var sampler = TargetSampler.open(monitor, options);
    closer.register(sampler::close);
    operations = GcPhaseMXBeanImpl.of(monitor.engine(), sampler);
    boolean unused = monitor.awaitEnd(time);
    GcPhaseMXBean bean = GcPhaseMXBeanImpl.of(monitor.engine().read());
    String note =
        "This covers only %s, with %s: %s was monitored from outside, as %s. A slow leak or a rare pause does not show in so short a time; the agent or serve keeps the whole history."
            .formatted(
                Text.brief(bean.timeline().endMillis()),
                Text.counted(bean.getCollectionCount(), "collection"),
                target,
                agentFailure instanceof NoBeanException
                    ? "it has no agent"
                    : "its agent could not be read (" + agentFailure.getMessage() + ")");
    return JvmHistory.of(target.toString(), bean, List.of(note));
  }
}
