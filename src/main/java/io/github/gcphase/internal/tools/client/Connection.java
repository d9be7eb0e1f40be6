package io.github.gcphase.internal.tools.client;

import com.google.gson.JsonObject;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.jmx.MBeanRegistrations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import javax.management.Attribute;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.ReflectionException;
import javax.management.RuntimeMBeanException;
import javax.management.remote.JMXConnector;
import org.jspecify.annotations.Nullable;

/**
 * A JMX connection to the main bean, which is made at the first call. An exception's message is one
 * line for the user.
 */
public final class Connection implements TargetReader {
  /** Enough to connect, and to read the bean with its timeline. */
  public static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(20);

  /** The target releases a connection by itself in the end, so closing is worth little time. */
  private static final Duration CLOSE_TIMEOUT = Duration.ofMillis(500);

  private static final ObjectName NAME = MBeanRegistrations.NAME;

  private interface Call<T> {
    T run(MBeanServerConnection server) throws IOException, JMException;
  }

  private final Target target;
  private final Access access;
  private volatile Deadline deadline = Deadline.in(ChronoUnit.FOREVER.getDuration());
  private volatile @Nullable JMXConnector connector;
  private @Nullable MBeanServerConnection server;
  private List<MBeanAttributeInfo> attributes = List.of();

  /** Connecting to a pid starts that JVM's local management agent, as JConsole does. */
  public Connection(Target target, Access access) {
    this.target = target;
    this.access = access;
  }

  /** Reads through a connection that the caller has made, and will close. */
  public static Connection over(MBeanServerConnection server) {
    Connection connection = new Connection(new Target.Connected(), Access.OPEN);
    connection.server = server;
    return connection;
  }

  /**
   * Calls throw {@link UnreachableException} once this time has passed. At first there is no limit.
   */
  public void setDeadline(Duration fromNow) {
    deadline = Deadline.in(fromNow);
  }

  /** Returns the attributes that the target's version of the bean has. */
  public List<MBeanAttributeInfo> attributes() throws IOException {
    if (attributes.isEmpty()) {
      attributes = call(server -> List.of(server.getMBeanInfo(NAME).getAttributes()));
    }
    return attributes;
  }

  /** Returns these attributes' values of one instant, without those that the bean lacks. */
  public JsonObject values(Collection<String> names) throws IOException {
    JsonObject values = new JsonObject();
    for (Attribute each :
        call(server -> server.getAttributes(NAME, names.toArray(String[]::new)).asList())) {
      values.add(each.getName(), OpenData.toJson(each.getValue()));
    }
    return values;
  }

  @Override
  public GcPhaseMXBean read() throws IOException {
    return read(attributes().stream().map(MBeanAttributeInfo::getName).toList());
  }

  /**
   * Returns a bean with these attributes; the others are unknown. Its operations go to the target.
   * They throw {@link UncheckedIOException}, {@link SecurityException} under a read-only login, and
   * {@link UnsupportedOperationException} if the target's gcphase is older than the operation.
   */
  public GcPhaseMXBean read(Collection<String> names) throws IOException {
    return JsonBean.of(values(names), (bean, operation, arguments) -> invoke(operation, arguments));
  }

  @Override
  public void close() {
    JMXConnector open = connector;
    if (open != null) {
      try {
        Deadline.in(CLOSE_TIMEOUT)
            .await(
                target,
                () -> {
                  open.close();
                  return open;
                });
      } catch (IOException e) {
        // The target is in a pause, or has gone.
      }
    }
  }

  private @Nullable Object invoke(Method operation, Object[] arguments) {
    String name = operation.getName();
    String[] signature =
        Arrays.stream(operation.getParameterTypes()).map(Class::getName).toArray(String[]::new);
    try {
      var result = call(server -> OpenData.toJson(server.invoke(NAME, name, arguments, signature)));
      return result.isJsonNull() ? null : JsonBean.decode(result, operation.getGenericReturnType());
    } catch (RuntimeMBeanException e) {
      throw e.getTargetException();
    } catch (IOException e) {
      if (e.getCause() instanceof ReflectionException) {
        throw new UnsupportedOperationException(
            "the target runs an older gcphase, which has no " + name + "()", e);
      } else if (e.getCause() instanceof SecurityException denied) {
        throw denied;
      }
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private <T> T call(Call<T> call) throws IOException {
    return deadline.await(
        target,
        () -> {
          MBeanServerConnection open = server();
          try {
            return call.run(open);
          } catch (InstanceNotFoundException e) {
            throw new NoBeanException(target);
          } catch (JMException | SecurityException e) {
            throw new IOException(target + " refused the read: " + e.getMessage(), e);
          } catch (IOException e) {
            throw new UnreachableException(target + " has ended, or can no longer be reached", e);
          }
        });
  }

  private synchronized MBeanServerConnection server() throws IOException {
    if (server == null) {
      JMXConnector open = Connectors.open(target, access);
      connector = open;
      server = open.getMBeanServerConnection();
    }
    return server;
  }
}
