package io.github.gcphase.bench;

import io.github.gcphase.lives.Corpus;
import io.github.gcphase.lives.Gc;
import io.github.gcphase.lives.Generator;
import io.github.gcphase.lives.LabelledLog;
import io.github.gcphase.lives.Life;
import io.github.gcphase.lives.Scoreboard;
import io.github.gcphase.lives.Shape;
import io.github.gcphase.lives.Story;
import io.github.gcphase.lives.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Scores the findings on long lives. The arguments are one of:
 *
 * <ul>
 *   <li>{@code seeds FROM TO [PATTERN]}: those seeds, TO excluded, for each "COLLECTOR SHAPE" that
 *       holds the pattern
 *   <li>{@code show COLLECTOR SHAPE SEED}: one life's readings and findings
 *   <li>{@code log COLLECTOR SHAPE SEED}: its GC log
 *   <li>{@code corpus FOLDER [NAME]}: the recorded lives, or one's readings and findings
 *   <li>{@code table TABLE FOLDER}: logs in that folder, against a table of {@link LabelledLog}
 * </ul>
 */
final class LivesBench {
  private LivesBench() {}

  public static void main(String[] args) throws IOException {
    switch (args.length == 0 ? "" : args[0]) {
      case "" -> seeds(0, 20, "");
      case "seeds" ->
          seeds(Long.parseLong(args[1]), Long.parseLong(args[2]), args.length > 3 ? args[3] : "");
      case "show" -> Story.print(generated(args), System.out);
      case "log" -> System.out.print(generated(args).log());
      case "corpus" -> corpus(Path.of(args[1]), args.length > 2 ? args[2] : "");
      case "table" -> table(Path.of(args[1]), Path.of(args[2]));
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  private static Life generated(String[] args) {
    return Generator.life(Gc.valueOf(args[1]), Shape.valueOf(args[2]), Long.parseLong(args[3]));
  }

  private static void seeds(long from, long to, String pattern) {
    Scoreboard scores = new Scoreboard();
    for (Gc collector : Gc.values()) {
      for (Shape shape : Shape.values()) {
        if ((collector + " " + shape).matches(".*(" + pattern + ").*")) {
          for (long seed = from; seed < to; seed++) {
            scores.add(Generator.life(collector, shape, seed));
          }
        }
      }
    }
    print(scores);
  }

  private static void corpus(Path folder, String name) throws IOException {
    if (name.isEmpty()) {
      print(Corpus.score(folder));
    } else {
      Story.print(Corpus.read(folder, name), System.out);
    }
  }

  private static void table(Path table, Path folder) throws IOException {
    List<LabelledLog> logs = LabelledLog.read(table);
    int right = 0;
    for (LabelledLog log : logs) {
      List<String> misses = log.misses(folder);
      misses.forEach(miss -> System.out.println(log + ": " + miss));
      right += misses.isEmpty() ? 1 : 0;
    }
    System.out.println(right + " of " + logs.size() + " logs have the right findings");
  }

  private static void print(Scoreboard scores) {
    for (Target target : Target.values()) {
      scores.misses(target).forEach(System.out::println);
    }
    System.out.println(scores.table());
  }
}
