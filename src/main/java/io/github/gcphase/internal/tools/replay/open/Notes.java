package io.github.gcphase.internal.tools.replay.open;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What the reader of a replay should know about its input. Every stage adds to it. */
public final class Notes {
  private static final int NAMED_LEFT_OUT = 3;

  /** Figures are missing or wrong, so the status is DEGRADED. */
  public final Set<String> gaps = new LinkedHashSet<>();

  public final Set<String> remarks = new LinkedHashSet<>();

  public void gap(String what, long count) {
    if (count > 0) {
      gaps.add(what + ": " + count + ".");
    }
  }

  public void truncated(String name) {
    gaps.add(name + " is truncated or damaged, and was read up to there.");
  }

  /** Names what gave no result. Nothing is missing if it was no GC log. */
  public void leftOut(List<? extends Exception> refusals) {
    refusals.stream()
        .limit(NAMED_LEFT_OUT)
        .forEach(why -> note(why, "Left out: " + why.getMessage()));
    if (refusals.size() > NAMED_LEFT_OUT) {
      note(
          refusals.get(NAMED_LEFT_OUT),
          "More files left out: " + (refusals.size() - NAMED_LEFT_OUT));
    }
  }

  public void addAll(Notes other) {
    gaps.addAll(other.gaps);
    remarks.addAll(other.remarks);
  }

  public List<String> all() {
    return Stream.concat(gaps.stream(), remarks.stream()).toList();
  }

  private void note(Exception why, String text) {
    (why instanceof NotALogException ? remarks : gaps).add(text + ".");
  }
}
