package io.github.gcphase.internal.jmx;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Engine;
import java.lang.reflect.Method;
import java.util.regex.Pattern;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.MBeanException;
import javax.management.MBeanFeatureInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.NotificationEmitter;
import javax.management.ReflectionException;
import javax.management.StandardEmitterMBean;
import javax.management.StandardMBean;

/** Adds descriptions and parameter names to the main bean, and one snapshot per getAttributes. */
final class GcPhaseEmitterMBean extends StandardEmitterMBean {
  /** The operations that run diagnostic commands in the JVM. */
  private static final Pattern ACTIONS =
      Pattern.compile("sampl.*|.*LeakSampling|leakSuspects|compareClassHistograms");

  private final Engine engine;
  private final Runnable afterRead;

  GcPhaseEmitterMBean(
      Engine engine, Sampler sampler, NotificationEmitter emitter, Runnable afterRead) {
    super(GcPhaseMXBeanImpl.of(engine, sampler), GcPhaseMXBean.class, true, emitter);
    this.engine = engine;
    this.afterRead = afterRead;
  }

  @Override
  public Object getAttribute(String name)
      throws AttributeNotFoundException, MBeanException, ReflectionException {
    Object value = super.getAttribute(name);
    afterRead.run();
    return value;
  }

  @Override
  public AttributeList getAttributes(String[] names) {
    AttributeList values =
        new StandardMBean(GcPhaseMXBeanImpl.of(engine.readForClient()), GcPhaseMXBean.class, true)
            .getAttributes(names);
    afterRead.run();
    return values;
  }

  @Override
  protected String getDescription(MBeanInfo info) {
    return "What the garbage collector is doing, how far along it is, and where its time went. -1 means that the JVM did not report the value.";
  }

  @Override
  protected String getDescription(MBeanFeatureInfo info) {
    Object description = info.getDescriptor().getFieldValue("description");
    Object unit = info.getDescriptor().getFieldValue("units");
    // Not every client shows the descriptor, so the description repeats the unit.
    return description == null
        ? info.getDescription()
        : unit == null || unit.equals("")
            ? description.toString()
            : description + " Unit: " + unit + ".";
  }

  @Override
  protected String getParameterName(
      MBeanOperationInfo operation, MBeanParameterInfo parameter, int sequence) {
    for (Method method : GcPhaseMXBean.class.getMethods()) {
      if (method.getName().equals(operation.getName())) {
        return method.getParameters()[sequence].getName();
      }
    }
    return parameter.getName();
  }

  @Override
  protected int getImpact(MBeanOperationInfo info) {
    return ACTIONS.matcher(info.getName()).matches()
        ? MBeanOperationInfo.ACTION_INFO
        : MBeanOperationInfo.INFO;
  }
}
