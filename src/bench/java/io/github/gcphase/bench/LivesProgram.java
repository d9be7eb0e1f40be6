package io.github.gcphase.bench;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;

/**
 * Makes its live set follow a curve, in steps of equal allocation, so that a busy machine does not
 * change the shape. It is compiled for Java 8 too.
 *
 * <p>The arguments are the KiB to allocate in a step, the share of that which replaces old objects,
 * the KiB of old objects that can be replaced, the KiB that each step adds to a cache of soft
 * references, and then the KiB alive at each step. It prints the step at which a soft reference was
 * first cleared, and then the wall clock at the start of each step.
 */
final class LivesProgram {
  private static final int OBJECT_KIB = 4;
  private static final int FIRST_STEP = 4;
  private static final long STEP_NANOS = 2_500_000;

  static volatile Object sink;

  private LivesProgram() {}

  public static void main(String[] args) {
    int allocated = Integer.parseInt(args[0]) / OBJECT_KIB;
    double replaced = Double.parseDouble(args[1]);
    int replaceable = Integer.parseInt(args[2]) / OBJECT_KIB;
    int cached = Integer.parseInt(args[3]) / OBJECT_KIB;
    long[] times = new long[args.length - FIRST_STEP];
    List<Object> live = new ArrayList<>();
    List<SoftReference<Object>> cache = new ArrayList<>();
    ReferenceQueue<Object> cleared = new ReferenceQueue<>();
    Random random = new Random(1);
    int firstCleared = -1;
    int step = 0;
    try {
      for (; step < times.length; step++) {
        times[step] = System.currentTimeMillis();
        int wanted = Math.max(1, Integer.parseInt(args[FIRST_STEP + step]) / OBJECT_KIB);
        live.subList(Math.min(wanted, live.size()), live.size()).clear();
        while (live.size() < wanted) {
          live.add(object());
        }
        for (int i = 0; i < allocated; i++) {
          sink = object();
          if (i < cached) {
            cache.add(new SoftReference<>(sink, cleared));
          } else if (random.nextDouble() < replaced) {
            live.set(random.nextInt(Math.min(replaceable, live.size())), sink);
          }
        }
        firstCleared = firstCleared < 0 && cleared.poll() != null ? step : firstCleared;
        LockSupport.parkNanos(STEP_NANOS);
      }
    } catch (OutOfMemoryError e) {
      live.clear();
    }
    // Otherwise the last collections would find the data unreachable.
    sink = new Object[] {live, cache};
    System.out.println(firstCleared);
    for (int i = 0; i < step; i++) {
      System.out.println(times[i]);
    }
  }

  private static Object object() {
    return new byte[OBJECT_KIB * 1024 - 16];
  }
}
