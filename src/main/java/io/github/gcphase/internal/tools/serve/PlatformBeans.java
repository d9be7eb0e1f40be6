package io.github.gcphase.internal.tools.serve;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static java.util.Map.entry;

import com.google.common.reflect.Reflection;
import com.sun.management.OperatingSystemMXBean;
import io.github.gcphase.internal.core.model.Model;
import io.github.gcphase.internal.parse.perfdata.GcCounters;
import io.github.gcphase.internal.source.remote.RemoteMonitor;
import java.lang.management.ClassLoadingMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import javax.management.JMException;
import javax.management.MBeanInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.jspecify.annotations.Nullable;

/**
 * The target's {@code java.lang} beans, as far as its perf counters fill them, for VisualVM's
 * Overview and Monitor tabs. Paths, arguments and properties may hold secrets, so they have only
 * the release and the GC flags. Every other attribute is unknown, and no operation is supported.
 */
final class PlatformBeans {
  private static final Map<Class<?>, Object> UNKNOWN_VALUES =
      Map.of(
          int.class,
          -1,
          long.class,
          -1L,
          double.class,
          -1.0,
          boolean.class,
          false,
          String.class,
          "");

  private final MBeanServer server;
  private final RemoteMonitor monitor;
  private final Model model;

  private PlatformBeans(MBeanServer server, RemoteMonitor monitor) {
    this.server = server;
    this.monitor = monitor;
    model = monitor.engine().model();
  }

  static void register(MBeanServer server, RemoteMonitor monitor) throws JMException {
    PlatformBeans beans = new PlatformBeans(server, monitor);
    beans.addRuntime();
    GcCounters counters = monitor.gcCounters();
    if (counters != null) {
      beans.addMemory(counters);
      beans.addActivity(counters);
    }
  }

  private void addRuntime() throws JMException {
    long pid = model.jvm().pid();
    String ourName = ManagementFactory.getRuntimeMXBean().getName();
    add(
        "Runtime",
        RuntimeMXBean.class,
        Map.ofEntries(
            entry("Pid", () -> pid),
            entry("Name", () -> ourName.replaceFirst("^\\d+", Long.toString(pid))),
            entry("VmName", property("java.vm.name")),
            entry("VmVendor", property("java.vm.vendor")),
            entry("VmVersion", property("java.vm.version")),
            entry("SpecName", property("java.vm.specification.name")),
            entry("SpecVendor", property("java.vm.specification.vendor")),
            entry("SpecVersion", property("java.vm.specification.version")),
            entry("InputArguments", () -> model.jvm().flags()),
            entry("SystemProperties", monitor::properties),
            entry("StartTime", monitor::startEpochMillis),
            entry("Uptime", this::uptimeMillis)));
  }

  private void addMemory(GcCounters gc) throws JMException {
    Supplier<?> heap = () -> usage(gc.heapInUse(), gc.committedHeapBytes(), gc.maxHeapBytes());
    Supplier<?> metaspace =
        () ->
            usage(
                gc.number("sun.gc.metaspace.used"),
                gc.number("sun.gc.metaspace.capacity"),
                monitor.maxMetaspaceBytes());
    add("Memory", MemoryMXBean.class, Map.of("HeapMemoryUsage", heap));
    add(
        "MemoryPool,name=Metaspace",
        MemoryPoolMXBean.class,
        Map.of("Type", () -> MemoryType.NON_HEAP, "Usage", metaspace));
    add(
        "GarbageCollector,name=Pauses since monitoring began",
        GarbageCollectorMXBean.class,
        Map.of(
            "CollectionCount", () -> model.pauses().count(),
            "CollectionTime", () -> Math.floorDiv(model.pauses().nanos(), 1_000_000)));
  }

  private void addActivity(GcCounters gc) throws JMException {
    Supplier<Long> loaded =
        () -> gc.number("java.cls.loadedClasses") + gc.number("java.cls.sharedLoadedClasses");
    Supplier<Long> unloaded =
        () -> gc.number("java.cls.unloadedClasses") + gc.number("java.cls.sharedUnloadedClasses");
    add(
        "ClassLoading",
        ClassLoadingMXBean.class,
        Map.of(
            "TotalLoadedClassCount", loaded,
            "UnloadedClassCount", unloaded,
            "LoadedClassCount", () -> (int) (loaded.get() - unloaded.get())));
    add(
        "Threading",
        ThreadMXBean.class,
        Map.of(
            "ThreadCount", () -> (int) gc.number("java.threads.live"),
            "PeakThreadCount", () -> (int) gc.number("java.threads.livePeak"),
            "DaemonThreadCount", () -> (int) gc.number("java.threads.daemon"),
            "TotalStartedThreadCount", () -> gc.number("java.threads.started")));
    add(
        "OperatingSystem",
        OperatingSystemMXBean.class,
        Map.of(
            "AvailableProcessors", () -> (int) model.jvm().cpus(),
            "ProcessCpuTime", () -> monitor.cpuTime().map(Duration::toNanos).orElse(UNKNOWN)));
  }

  private Supplier<String> property(String key) {
    return () -> monitor.properties().getOrDefault(key, "");
  }

  private long uptimeMillis() {
    RemoteMonitor.Exit exit = monitor.exit();
    long end = exit == null ? System.currentTimeMillis() : exit.epochMillis();
    return monitor.startEpochMillis() < 0 ? UNKNOWN : end - monitor.startEpochMillis();
  }

  /** The JVM updates its counters one by one, and MemoryUsage refuses figures that disagree. */
  private static MemoryUsage usage(long used, long committed, long max) {
    long held = Math.max(0, Math.max(used, committed));
    return new MemoryUsage(UNKNOWN, Math.max(0, used), held, max < 0 ? max : Math.max(max, held));
  }

  private <T> void add(String keys, Class<T> type, Map<String, Supplier<?>> attributes)
      throws JMException {
    ObjectName name = new ObjectName("java.lang:type=" + keys);
    T bean = Reflection.newProxy(type, (proxy, method, args) -> answer(name, attributes, method));
    server.registerMBean(
        new StandardMBean(bean, type, true) {
          /** A client accepts a platform bean only if this names its interface. */
          @Override
          protected String getClassName(MBeanInfo info) {
            return type.getName();
          }
        },
        name);
  }

  private static @Nullable Object answer(
      ObjectName bean, Map<String, Supplier<?>> attributes, Method method) {
    String name = method.getName().replaceFirst("^(get|is)", "");
    if (method.getParameterCount() > 0 || name.equals(method.getName())) {
      throw new UnsupportedOperationException("gcphase serve has no " + method.getName());
    }
    Supplier<?> value = attributes.get(name);
    Class<?> type = method.getReturnType();
    if (value != null) {
      return value.get();
    } else if (name.equals("ObjectName")) {
      return bean;
    } else if (name.equals("Name") && bean.getKeyProperty("name") != null) {
      return bean.getKeyProperty("name");
    } else if (name.equals("Valid")) {
      return true;
    }
    return type.isArray()
        ? Array.newInstance(type.getComponentType(), 0)
        : UNKNOWN_VALUES.get(type);
  }
}
