package io.github.gcphase.lives;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** The scores of many lives. */
public final class Scoreboard {
  private record Result(String life, Gc collector, Shape shape, Target target, String miss) {}

  private final List<Result> results = new ArrayList<>();
  private final List<Double> forecastWidths = new ArrayList<>();
  private int healthy;
  private int firstFillAlerts;

  public void add(Life life) {
    Scorer scorer = new Scorer(life, new Observation(life));
    Shape shape = life.curve().shape();
    scorer.misses.forEach(
        (target, miss) ->
            results.add(new Result(life.name(), life.collector(), shape, target, miss)));
    if (!Double.isNaN(scorer.forecastWidth)) {
      forecastWidths.add(scorer.forecastWidth);
    }
    healthy += shape.leaks() ? 0 : 1;
    firstFillAlerts += scorer.alertedOnFirstFill ? 1 : 0;
  }

  /** The misses of each target that too few lives met. */
  public List<String> failures() {
    return Arrays.stream(Target.values())
        .filter(target -> misses(target).size() > (1 - target.share) * count(target) + 1e-9)
        .flatMap(target -> misses(target).stream())
        .toList();
  }

  public List<String> misses(Target target) {
    return results.stream()
        .filter(result -> result.target == target && !result.miss.isEmpty())
        .map(result -> target + " " + result.life + ": " + result.miss)
        .toList();
  }

  /** How many lives the target applied to. */
  long count(Target target) {
    return results.stream().filter(result -> result.target == target).count();
  }

  /** For each target, the lives that met it out of those it applied to. */
  public String table() {
    StringBuilder table = new StringBuilder(" ".repeat(23) + cell("all"));
    Arrays.stream(Gc.values()).forEach(collector -> table.append(cell(collector.name())));
    for (Target target : Target.values()) {
      table.append(String.format("%n%-23s", target)).append(met(target, result -> true));
      Arrays.stream(Gc.values()).forEach(gc -> table.append(met(target, r -> r.collector == gc)));
    }
    table.append("\n\n").append(" ".repeat(23));
    Arrays.stream(Shape.values()).forEach(shape -> table.append(cell(shape.name())));
    for (Target target : Target.values()) {
      table.append(String.format("%n%-23s", target));
      Arrays.stream(Shape.values()).forEach(s -> table.append(met(target, r -> r.shape == s)));
    }
    List<Double> widths = forecastWidths.stream().sorted().toList();
    return table
        + String.format(
            Locale.ROOT,
            "%n%nA first fill alerted in %d of %d lives without a leak."
                + " The median range of a first forecast is %.2f of the time left.",
            firstFillAlerts,
            healthy,
            widths.isEmpty() ? Double.NaN : widths.get(widths.size() / 2));
  }

  private String met(Target target, Predicate<Result> among) {
    List<Result> some = results.stream().filter(r -> r.target == target).filter(among).toList();
    long met = some.stream().filter(result -> result.miss.isEmpty()).count();
    return cell(some.isEmpty() ? "-" : met + "/" + some.size());
  }

  private static String cell(String text) {
    return String.format(" %9.9s", text);
  }
}
