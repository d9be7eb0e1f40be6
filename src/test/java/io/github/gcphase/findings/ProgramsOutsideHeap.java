package io.github.gcphase.findings;

import static io.github.gcphase.findings.Programs.TICKS_PER_SECOND;
import static io.github.gcphase.findings.Programs.garbage;
import static io.github.gcphase.findings.Programs.keep;
import static io.github.gcphase.findings.Programs.kept;
import static io.github.gcphase.findings.Programs.tick;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.function.IntUnaryOperator;

/** The {@link Programs} that use up direct memory, metaspace or the code cache. */
final class ProgramsOutsideHeap {
  /** Enough calls for C1 to compile a method. */
  private static final int HOT = 2500;

  private ProgramsOutsideHeap() {}

  /** Keeps this many MiB more of direct buffers each second, and drops as many. */
  static void direct(int rate) {
    int size = (rate << 20) / TICKS_PER_SECOND;
    while (tick()) {
      try {
        Programs.sink = ByteBuffer.allocateDirect(size);
        kept.add(ByteBuffer.allocateDirect(size));
      } catch (OutOfMemoryError e) {
        System.out.println("a request failed");
      }
      garbage(200);
    }
  }

  /** Loads a class again and again, each time in a loader of its own. */
  static void loaders(int perTick, boolean leak) throws IOException {
    byte[] code = codeOf(Programs.class);
    keep(10 * 1024);
    while (tick()) {
      for (int i = 0; i < perTick; i++) {
        hold(new Loader(code).defined, leak);
      }
      garbage(leak ? 500 : 0);
    }
  }

  /** Loads classes and runs each until it is compiled, as a script engine does. */
  static void code(int perTick, boolean leak) throws IOException, ReflectiveOperationException {
    byte[] code = codeOf(Script.class);
    keep(30 * 1024);
    while (tick()) {
      for (int i = 0; i < perTick; i++) {
        IntUnaryOperator script =
            (IntUnaryOperator) new Loader(code).defined.getConstructor().newInstance();
        for (int call = 0; call < HOT; call++) {
          Programs.sink = script.applyAsInt(call);
        }
        hold(script, leak);
      }
    }
  }

  private static void hold(Object object, boolean forGood) {
    Programs.sink = object;
    if (forGood) {
      kept.add(object);
    }
  }

  private static byte[] codeOf(Class<?> type) throws IOException {
    String file = "/" + type.getName().replace('.', '/') + ".class";
    try (InputStream in = type.getResourceAsStream(file)) {
      return in.readAllBytes();
    }
  }

  private static final class Loader extends ClassLoader {
    final Class<?> defined;

    Loader(byte[] code) {
      super(null);
      defined = defineClass(null, code, 0, code.length);
    }
  }

  /** The compiler inlines much of this, so that it makes a few KiB of code. */
  public static final class Script implements IntUnaryOperator {
    @Override
    public int applyAsInt(int n) {
      StringBuilder text = new StringBuilder().append(n).append('a').append(n + 1).append("b");
      return text.append(Integer.toHexString(n)).reverse().toString().trim().hashCode();
    }
  }
}
