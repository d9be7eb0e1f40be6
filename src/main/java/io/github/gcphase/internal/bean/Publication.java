package io.github.gcphase.internal.bean;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.engine.Engine;
import io.github.gcphase.internal.model.Event;
import java.time.Duration;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.Notification;
import javax.management.ObjectName;

/** An engine's beans in one MBean server. Closing it unregisters them. */
public final class Publication implements AutoCloseable {
  /** The main bean's name. */
  public static final ObjectName NAME = name();

  private static final Event DROPPED = new Event.Lost(1);

  private final MBeanServer server;
  private final PhaseBeans phases;
  private final Subscribers subscribers;
  private final Announcer announcer;

  /** Registers the beans. Throws {@link InstanceAlreadyExistsException} if another monitor has. */
  public Publication(MBeanServer server, Engine engine, Duration pauseThreshold)
      throws JMException {
    this.server = server;
    phases = new PhaseBeans(engine, server);
    announcer = new Announcer(NAME, pauseThreshold, this::send);
    subscribers =
        new Subscribers(
            any -> engine.observe(any ? announcer : null), () -> engine.model().accept(DROPPED));
    server.registerMBean(new MainBean(engine, subscribers, phases::update), NAME);
    engine.afterDrain(phases::update);
    phases.update();
  }

  @Override
  public void close() {
    subscribers.close();
    phases.close();
    try {
      server.unregisterMBean(NAME);
    } catch (JMException e) {
      // Someone else already has.
    }
  }

  private void send(Notification notification) {
    subscribers.send(notification);
  }

  private static ObjectName name() {
    try {
      return new ObjectName(GcPhaseMXBean.OBJECT_NAME);
    } catch (JMException e) {
      throw new IllegalStateException(e);
    }
  }
}
