package io.github.gcphase.bench;

import io.github.gcphase.GcPhaseMXBean;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntSupplier;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;

/**
 * Programs that leak and programs that do not, each beside a bounded cache and short-lived garbage.
 * The arguments are a program, the seconds to sample, and a file for a recording of the same time.
 * A leaking program allocates what leaks in the method of its name.
 */
public final class LeakPrograms {
  static final Map<Long, Object> CARTS = new HashMap<>();
  static final Map<Long, Object> IN_FLIGHT = new ConcurrentHashMap<>();
  static final BlockingQueue<Object> MAIL = new LinkedBlockingQueue<>();
  static final List<Object> PLUGINS = new ArrayList<>();
  static final ThreadLocal<List<Object>> CONTEXT = ThreadLocal.withInitial(ArrayList::new);
  static volatile Object sink;

  final List<IntSupplier> listeners = new CopyOnWriteArrayList<>();
  final Set<Key> seen = new HashSet<>();
  final List<Object> previews = new ArrayList<>();
  final List<Object> rows = new ArrayList<>();
  final Object[] slots = new Object[500];
  final Queue<Object> pages = new ArrayDeque<>();
  final ExecutorService pool = Executors.newFixedThreadPool(8);
  final ScheduledExecutorService timeouts = Executors.newScheduledThreadPool(1);
  Entry lastEntry;
  long calls;

  /** It lacks equals, so a set never finds it again. */
  static final class Key {
    final String text = "k".repeat(size());
  }

  record Entry(Entry previous, Object payload) {}

  /** Defined again by each new loader. */
  public static final class Plugin {
    static final int[] TABLE = new int[4000];
  }

  private static final class PluginLoader extends ClassLoader {
    Class<?> define() throws IOException {
      try (InputStream in = LeakPrograms.class.getResourceAsStream("LeakPrograms$Plugin.class")) {
        byte[] code = in.readAllBytes();
        return defineClass(null, code, 0, code.length);
      }
    }
  }

  private LeakPrograms() {}

  public static void main(String[] args) throws Exception {
    LeakPrograms programs = new LeakPrograms();
    Callable<?> step = programs.step(args[0]);
    Thread service = new Thread(() -> programs.serve(step, args[0].equals("thousandth")));
    service.setDaemon(true);
    service.start();
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName name = new ObjectName(GcPhaseMXBean.OBJECT_NAME);
    while (!server.isRegistered(name)) {
      Thread.sleep(50);
    }
    GcPhaseMXBean bean = JMX.newMXBeanProxy(server, name, GcPhaseMXBean.class);
    Map<String, String> settings =
        new HashMap<>(Configuration.getConfiguration("profile").getSettings());
    settings.put("jdk.OldObjectSample#cutoff", "infinity");
    try (Recording recording = new Recording(settings)) {
      recording.start();
      String unused = bean.startLeakSampling(Long.parseLong(args[1]));
      Thread.sleep(1000 * Long.parseLong(args[1]));
      System.out.print(bean.leakSuspects());
      recording.stop();
      recording.dump(Path.of(args[2]));
    }
    System.exit(0);
  }

  private Callable<?> step(String program) throws ReflectiveOperationException {
    if (program.startsWith("tomcat")) {
      return Class.forName("TomcatSessions")
          .asSubclass(Callable.class)
          .getConstructor(boolean.class)
          .newInstance(program.equals("tomcatLogOut"));
    }
    var method = LeakPrograms.class.getDeclaredMethod(program);
    return () -> method.invoke(this);
  }

  /**
   * A step for each 100 blocks of garbage, which take about 5 ms; or one for 1000 at full speed.
   */
  private void serve(Callable<?> step, boolean busy) {
    try {
      for (; ; calls++) {
        for (int i = 0; i < (busy ? 1000 : 100); i++) {
          sink = new byte[size()];
        }
        pages.add(new byte[size()]);
        pages.add(new byte[size()]);
        while (pages.size() > 1000) {
          pages.remove();
        }
        sink = step.call();
        LockSupport.parkNanos(busy ? 0 : 5_000_000);
      }
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  static int size() {
    return 1000 + ThreadLocalRandom.current().nextInt(8000);
  }

  void staticMap() {
    CARTS.put(calls, new byte[size()]);
  }

  void thousandth() {
    CARTS.put(calls, new byte[size()]);
  }

  void listener() {
    char[] view = new char[size() / 2];
    listeners.add(() -> view.length);
  }

  void threadLocal() {
    pool.execute(() -> CONTEXT.get().add(ByteBuffer.allocate(size())));
  }

  void queue() {
    MAIL.add(new byte[size()]);
    if (calls % 10 == 0) {
      MAIL.remove();
    }
  }

  void classLoader() throws Exception {
    if (calls % 3 == 0) {
      PLUGINS.add(new PluginLoader().define().getConstructor().newInstance());
    }
  }

  void keyWithoutEquals() {
    seen.add(new Key());
  }

  void timeoutNotCancelled() {
    byte[] request = new byte[size()];
    sink = timeouts.schedule(() -> request.length, 1, TimeUnit.HOURS);
  }

  /** Three requests in four are removed after a second or two. */
  void someNotRemoved() {
    for (long id = 4 * calls; id < 4 * calls + 4; id++) {
      IN_FLIGHT.put(id, new byte[size()]);
      if (id % 4 != 0) {
        IN_FLIGHT.remove(id - 1200);
      }
    }
  }

  void linkedHistory() {
    lastEntry = new Entry(lastEntry, new byte[size()]);
  }

  void onlyCache() {}

  void randomEviction() {
    slots[ThreadLocalRandom.current().nextInt(slots.length)] = new byte[4 * size()];
  }

  void warmUp() {
    CARTS.computeIfAbsent(ThreadLocalRandom.current().nextLong(600), id -> new byte[4 * size()]);
  }

  void softCache() {
    previews.add(new SoftReference<>(new byte[size()]));
  }

  void batch() {
    rows.add(new byte[3 * size()]);
    if (rows.size() > 900) {
      rows.clear();
    }
  }
}
