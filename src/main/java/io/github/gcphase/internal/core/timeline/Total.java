package io.github.gcphase.internal.core.timeline;

/** Names something whose time is summed: a phase, a cause, a VM operation or a length of pause. */
final class Total {
  /** The first four are in the order in which a period counts through a timeline's lists. */
  enum Table {
    PAUSE_PHASES,
    CONCURRENT_PHASES,
    PAUSE_CAUSES,
    SAFEPOINTS,
    LENGTHS
  }

  /** Its place among all the totals. */
  final int index;

  final Table table;
  final String key;
  final String name;
  boolean hasChildren;

  Total(int index, Table table, String key, String name) {
    this.index = index;
    this.table = table;
    this.key = key;
    this.name = name;
  }
}
