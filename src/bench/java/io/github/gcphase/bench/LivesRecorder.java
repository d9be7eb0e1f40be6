package io.github.gcphase.bench;

import com.google.common.base.Splitter;
import io.github.gcphase.lives.Corpus;
import io.github.gcphase.lives.Curve;
import io.github.gcphase.lives.Gc;
import io.github.gcphase.lives.Life;
import io.github.gcphase.lives.Shape;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/**
 * Records long lives from real JVMs, a few seconds each. The arguments are the corpus's folder, and
 * a pattern for the names to record, such as {@code leak-g1-17}. The JDKs are those of {@code
 * -Dgcphase.jdks}.
 */
final class LivesRecorder {
  private static final int HEAP_KIB = 128 << 10;
  private static final int STEPS = 2000;
  private static final int DAY = 86_400;
  private static final int[] SECONDS = {600, DAY / 4, 7 * DAY, 30 * DAY};
  private static final Path WORK = Path.of("target", "lives");

  /** About what the JVM and the program's arguments keep alive. */
  private static final int OTHER_KIB = 1024;

  /** These make a log large, and say nothing of the live set. */
  private static final String LEFT_OUT =
      ",gc+stats=off,gc+load=off,gc+mmu=off,gc+nmethod=off,gc+reloc=off,gc+task=off,gc+free=off"
          + ",gc+heap+exit=off";

  private LivesRecorder() {}

  public static void main(String[] args) throws IOException {
    String source = "src/bench/java/" + LivesProgram.class.getName().replace('.', '/') + ".java";
    String[] javac = {"--release", "8", "-proc:none", "-d", WORK.toString(), source};
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, javac) != 0) {
      throw new IOException("cannot compile " + source);
    }
    for (Jdk jdk : Jdk.all()) {
      for (Gc collector : Gc.values()) {
        for (Shape shape : Shape.values()) {
          String name = (shape + "-" + collector + "-" + jdk.version()).toLowerCase(Locale.ROOT);
          if (!collector.flags(jdk.version()).isEmpty()
              && Pattern.compile(args[1]).matcher(name).find()) {
            Corpus.add(Path.of(args[0]), record(name, jdk, collector, shape));
            System.out.println(name);
          }
        }
      }
    }
  }

  private static Life record(String name, Jdk jdk, Gc collector, Shape shape) throws IOException {
    SplittableRandom random = new SplittableRandom(name.hashCode());
    Curve curve = curve(shape, random);
    double room = HEAP_KIB * collector.room();
    List<String> flags = new ArrayList<>(collector.flags(jdk.version()));
    flags.addAll(List.of("-Xmx128m", random.nextInt(3) == 0 ? "-Xms16m" : "-Xms128m"));

    Path log = WORK.resolve(name + ".log");
    Files.deleteIfExists(log);
    List<String> command = new ArrayList<>(List.of(jdk.tool("java"), "-XX:TieredStopAtLevel=1"));
    command.addAll(flags);
    command.addAll(logFlags(jdk, collector, log));
    command.addAll(List.of("-cp", WORK.toString(), LivesProgram.class.getName()));
    command.addAll(arguments(collector, curve, random));
    List<Long> out;
    try (Child program = Child.start(command)) {
      if (program.awaitExit() != 0) {
        throw new IOException(name + ": " + program.out() + program.err());
      }
      out =
          program.out().lines().filter(line -> line.matches("-?\\d+")).map(Long::valueOf).toList();
    }
    List<Long> steps = out.subList(1, out.size());
    if (shape == Shape.SOFT_CACHE) {
      // The JVM decides when the first fill ends.
      double span = (double) out.get(0) / STEPS * curve.periods();
      curve = new Curve(shape, curve.low(), curve.high(), 0, span, curve.periods());
    }
    // Idle time would hide what it costs to have little room.
    double seconds =
        shape == Shape.LITTLE_ROOM
            ? (steps.get(steps.size() - 1) - steps.get(0)) / 1000.0
            : curve.periods() > 1 ? curve.periods() * DAY : SECONDS[random.nextInt(SECONDS.length)];
    double stepSeconds = shape == Shape.LITTLE_ROOM ? 0 : seconds / STEPS;
    String stretched = LivesStretcher.stretch(Files.readString(log), steps, stepSeconds);
    Files.delete(log);
    return new Life(
        name, String.join(" ", flags), collector, curve, seconds, room * 1024, stretched);
  }

  /** A curve with few enough periods for a short run, and figures that the index can hold. */
  private static Curve curve(Shape shape, SplittableRandom random) {
    Curve any = Curve.random(shape, random);
    int periods = Math.min(any.periods(), shape == Shape.SOFT_CACHE ? 5 : 8);
    return new Curve(
        shape, round(any.low()), round(any.high()), round(any.start()), round(any.span()), periods);
  }

  private static double round(double share) {
    return Math.round(share * 1000) / 1000.0;
  }

  private static List<String> arguments(Gc collector, Curve curve, SplittableRandom random) {
    double room = HEAP_KIB * collector.room();
    // ZGC and Shenandoah collect more often than the others, and log more.
    int heapsAllocated = collector.compareTo(Gc.G1) > 0 ? 10 : 28;
    boolean soft = curve.shape() == Shape.SOFT_CACHE;
    // What has leaked is never replaced, but a cache's entries are.
    double replaceable = curve.shape().leaks() ? curve.low() * room : room;
    double cached = soft ? (curve.high() - curve.low()) * room * curve.periods() / STEPS : 0;
    List<Number> arguments =
        new ArrayList<>(
            List.of(
                HEAP_KIB * heapsAllocated / STEPS,
                random.nextDouble(0.03, 0.15),
                (int) replaceable,
                (int) cached));
    // A JVM with a full heap takes minutes for all the steps, and logs the same throughout.
    int steps = curve.shape() == Shape.LITTLE_ROOM ? STEPS / 8 : soft ? STEPS / 2 : STEPS;
    for (int step = 0; step < steps; step++) {
      double share = curve.at((step + 0.5) / STEPS);
      arguments.add((int) ((soft ? Math.min(share, curve.low()) : share) * room) - OTHER_KIB);
    }
    return arguments.stream().map(Number::toString).toList();
  }

  private static List<String> logFlags(Jdk jdk, Gc collector, Path log) {
    if (jdk.version() == 8) {
      return Splitter.on(' ')
          .splitToList("-XX:+PrintGCDetails -XX:+PrintGCDateStamps -Xloggc:" + log);
    }
    // Shenandoah's heuristics log a dozen lines in each cycle.
    String ergonomics = collector.name().endsWith("SHENANDOAH") ? ",gc+ergo=off" : "";
    return List.of(
        "-Xlog:gc*"
            + LEFT_OUT
            + ergonomics
            + ":file="
            + log
            + ":time,uptime,level,tags:filecount=0");
  }
}
