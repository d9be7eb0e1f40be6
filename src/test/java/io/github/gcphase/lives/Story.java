package io.github.gcphase.lives;

import io.github.gcphase.LiveSetTrend;
import io.github.gcphase.lives.Observation.Poll;
import java.io.PrintStream;
import java.util.Locale;

/** Prints one life's readings and findings, to see why it missed a target. */
public final class Story {
  private static final int READINGS = 60;

  private Story() {}

  public static void print(Life life, PrintStream out) {
    Observation seen = new Observation(life);
    long measurements = seen.measurements(0, 2);
    out.printf(
        Locale.ROOT,
        "%s: %s%n%s%n%d measurements, paused %.3f. Times are shares of the life, sizes of the room."
            + "%n time  alive  after  trend  since   full (range)%n",
        life.name(),
        life.about(),
        life.curve(),
        measurements,
        seen.pausedShare);
    double millis = life.seconds() * 1000;
    double printed = -1;
    String last = "";
    for (Poll poll : seen.polls) {
      String findings =
          poll.findings().values().stream().map(f -> f.severity() + " " + f.code()).toList()
              + (poll.hasForecast() ? " forecast" : "");
      boolean due = measurements <= READINGS || poll.time() - printed >= 1.0 / READINGS;
      if ((poll.measured() && due) || !findings.equals(last)) {
        LiveSetTrend trend = poll.trend();
        out.printf(
            Locale.ROOT,
            "%.3f  %.3f  %.3f%s %.3f  %.3f  %.3f (%.3f to %.3f) %s%n",
            poll.time(),
            life.curve().at(Math.min(0.9999, poll.time())),
            poll.heapAfter() / life.roomBytes(),
            poll.measured() ? "*" : " ",
            Math.max(0, trend.latestBytes()) / life.roomBytes(),
            Math.max(0, trend.sinceMillis()) / millis,
            Math.max(0, trend.fullMillis()) / millis,
            Math.max(0, trend.earliestFullMillis()) / millis,
            Math.max(0, trend.latestFullMillis()) / millis,
            findings);
        printed = poll.time();
        last = findings;
      }
    }
    seen.verdict.findings().values().forEach(out::println);
    new Scorer(life, seen)
        .misses.forEach(
            (target, miss) -> out.println(target + " " + (miss.isEmpty() ? "met" : miss)));
  }
}
