package io.github.gcphase.internal.model;

import static io.github.gcphase.internal.model.Units.UNKNOWN;

/** One run of a phase in a collection that is still open. */
final class Span {
  final String name;
  final long start;
  boolean pause;
  int level;
  long nanos = UNKNOWN;
  Workers workers = Workers.NONE;

  Span(String name, boolean pause, int level, long start) {
    this.name = name;
    this.pause = pause;
    this.level = level;
    this.start = start;
  }
}
