package io.github.gcphase.internal.tools.serve;

import com.google.common.base.Ticker;
import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.engine.Analysis;
import io.github.gcphase.internal.core.engine.EndedSource;
import io.github.gcphase.internal.core.engine.Endings;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.jmx.MBeanRegistrations;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;

/** Makes the bean while no JVM is monitored. It records nothing, and its status says why. */
final class NoTarget {
  private volatile Status status = Status.DOWN;

  /** Returns a server with a bean whose state is OTHER and paused, as after a JVM's end. */
  MBeanServer beans(Options options, Endings earlier) throws JMException {
    Analysis analysis = Analysis.live(options.window(), options.pauseThreshold(), 0);
    analysis.model().accept(new Event.PausesUnreported());
    analysis.model().accept(new Event.SafepointStart("The JVM is down", 0));
    Ticker stopped =
        new Ticker() {
          @Override
          public long read() {
            return 0;
          }
        };
    MBeanServer beans = MBeanServerFactory.newMBeanServer();
    Engine engine =
        new Engine(analysis, stopped, wake -> new EndedSource(Detail.OFF, this::status));
    engine.setEndings(earlier);
    // They need no closing, since the engine's thread is never started.
    MBeanRegistrations unused = new MBeanRegistrations(beans, engine, options.pauseThreshold());
    return beans;
  }

  Status status() {
    return status;
  }

  void setStatus(Status why) {
    status = why;
  }
}
