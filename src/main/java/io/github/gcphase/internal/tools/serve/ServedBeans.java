package io.github.gcphase.internal.tools.serve;

import com.google.common.collect.ObjectArrays;
import com.google.common.collect.Sets;
import io.github.gcphase.internal.jmx.MBeanRegistrations;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashSet;
import java.util.Set;
import javax.management.DynamicMBean;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerDelegate;
import javax.management.MBeanServerFactory;
import javax.management.NotificationBroadcasterSupport;
import javax.management.NotificationEmitter;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;

/**
 * Shows clients the beans of the target's current life. Each life has an MBean server of its own,
 * and the main bean that forwards to it stays registered: JMX drops a bean's listeners when it is
 * unregistered, and a check in that moment would be UNKNOWN.
 */
final class ServedBeans {
  private static final ObjectName NAME = MBeanRegistrations.NAME;

  private final MBeanServer outer;
  private final NotificationBroadcasterSupport listeners = new NotificationBroadcasterSupport();
  private final Set<ObjectName> forwarded = new HashSet<>();
  private volatile MBeanServer current = MBeanServerFactory.newMBeanServer();

  ServedBeans(MBeanServer outer) {
    this.outer = outer;
  }

  /** Switches to the beans of this server, and follows its later registrations. */
  void show(MBeanServer life) throws JMException {
    current = life;
    life.addNotificationListener(
        NAME, (sent, handback) -> listeners.sendNotification(sent), null, null);
    life.addNotificationListener(
        MBeanServerDelegate.DELEGATE_NAME, (sent, handback) -> update(), null, null);
    update();
  }

  MBeanServer current() {
    return current;
  }

  private synchronized void update() {
    Set<ObjectName> names = new HashSet<>(current.queryNames(null, null));
    names.remove(MBeanServerDelegate.DELEGATE_NAME);
    for (ObjectName name : Sets.symmetricDifference(forwarded, names).immutableCopy()) {
      try {
        if (forwarded.remove(name)) {
          outer.unregisterMBean(name);
        } else {
          outer.registerMBean(forwarder(name), name);
          forwarded.add(name);
        }
      } catch (JMException e) {
        // The life has just been replaced, and the next update follows.
      }
    }
  }

  /** The main bean's listeners are kept here, so that they outlast each life. */
  private Object forwarder(ObjectName name) {
    return Proxy.newProxyInstance(
        ServedBeans.class.getClassLoader(),
        name.equals(NAME)
            ? new Class<?>[] {DynamicMBean.class, NotificationEmitter.class}
            : new Class<?>[] {DynamicMBean.class},
        (proxy, method, arguments) -> {
          try {
            return method.getDeclaringClass() == DynamicMBean.class
                ? forward(name, method, arguments == null ? new Object[0] : arguments)
                : method.invoke(listeners, arguments);
          } catch (InvocationTargetException e) {
            // The outer server wraps a bean's own RuntimeException again.
            throw e.getCause() instanceof RuntimeMBeanException wrapped
                ? wrapped.getTargetException()
                : e.getTargetException();
          }
        });
  }

  /** For each method of a DynamicMBean, a server has one that takes the bean's name first. */
  private Object forward(ObjectName name, Method method, Object[] arguments)
      throws ReflectiveOperationException {
    return MBeanServer.class
        .getMethod(
            method.getName(), ObjectArrays.concat(ObjectName.class, method.getParameterTypes()))
        .invoke(current, ObjectArrays.concat(name, arguments));
  }
}
