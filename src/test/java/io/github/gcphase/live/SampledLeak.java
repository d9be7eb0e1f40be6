package io.github.gcphase.live;

import io.github.gcphase.testing.Workload;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs {@link Workload} beside a service with short-lived garbage and a bounded cache, which is
 * larger than what leaks. {@code -Dkind} is {@code map} for a leak, or {@code none}.
 */
final class SampledLeak {
  static final Map<Long, Cart> CARTS = new HashMap<>();
  static final Queue<byte[]> PAGES = new ArrayDeque<>();
  static volatile Object sink;

  private static final Random RANDOM = new Random(1);

  record Cart(String owner, Object items) {}

  private SampledLeak() {}

  public static void main(String[] args) throws Exception {
    Thread service = new Thread(() -> serve(System.getProperty("kind")));
    service.setDaemon(true);
    service.start();
    Workload.main(args);
  }

  private static void serve(String kind) {
    for (long request = 0; ; request++) {
      render();
      parse();
      if (request % 8 == 0) {
        cache();
      }
      if (request % 25 == 0 && kind.equals("map")) {
        remember(request);
      }
      if (request % 8 == 0) {
        LockSupport.parkNanos(500_000);
      }
    }
  }

  private static void render() {
    sink = new long[3 * size() / 8];
  }

  private static void parse() {
    sink = new char[size() / 2];
  }

  private static void cache() {
    PAGES.add(new byte[size()]);
    if (PAGES.size() > 1000) {
      PAGES.remove();
    }
  }

  private static void remember(long id) {
    CARTS.put(id, new Cart("secret" + id, new byte[size()]));
  }

  private static int size() {
    return 500 + RANDOM.nextInt(2000);
  }
}
