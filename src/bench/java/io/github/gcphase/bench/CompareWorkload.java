package io.github.gcphase.bench;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/**
 * A service with a bounded cache and sessions that live a short time. Its arguments are the shape
 * of its load, the seconds to run, and the MiB in its cache. No two runs get the same requests.
 */
final class CompareWorkload {
  enum Load {
    /** Constant, with the cache full from the start. */
    STEADY,
    /** Constant, while the cache fills. */
    WARMING,
    /** A wave with a period of seconds, and bursts. */
    WAVES,
    /** As much as the JVM can do. */
    UNLIMITED
  }

  private static final int ENTRIES_IN_A_MIB = 4000;
  private static final double REQUESTS_A_SECOND = 40_000;

  private final Random random = new Random();
  private final Map<Integer, byte[]> cache = new HashMap<>();
  private final Object[] sessions = new Object[4000];
  private final int entries;

  private CompareWorkload(int entries) {
    this.entries = entries;
  }

  public static void main(String[] args) {
    new CompareWorkload(Integer.parseInt(args[2]) * ENTRIES_IN_A_MIB)
        .run(Load.valueOf(args[0]), Double.parseDouble(args[1]));
  }

  private void run(Load load, double seconds) {
    for (int key = 0; load != Load.WARMING && key < entries; key++) {
      cache.put(key, new byte[200]);
    }
    double phase = random.nextDouble() * 2 * Math.PI;
    long start = System.nanoTime();
    double due = 0;
    for (double now = 0; now < seconds; now = (System.nanoTime() - start) / 1e9) {
      if (load != Load.UNLIMITED && now < due) {
        LockSupport.parkNanos((long) ((due - now) * 1e9));
      }
      int requests = load == Load.WAVES && random.nextInt(200) == 0 ? 5000 : 100;
      for (int i = 0; i < requests; i++) {
        serve();
      }
      double wave = load == Load.WAVES ? 1 + 0.6 * Math.sin(phase + 2.5 * now) : 1;
      due += 100 / (REQUESTS_A_SECOND * wave);
    }
  }

  private void serve() {
    byte[][] response = new byte[4][];
    for (int i = 0; i < response.length; i++) {
      response[i] = new byte[200 + random.nextInt(1600)];
    }
    sessions[random.nextInt(sessions.length)] = response[random.nextInt(response.length)];
    int key = random.nextInt(entries);
    if (!cache.containsKey(key) || random.nextInt(4) == 0) {
      cache.put(key, new byte[200]);
    }
  }
}
