package io.github.gcphase.internal.parse.hotspot;

/** The classes of unified logging tag sets, by how their lines are parsed. */
enum Tags {
  /** The log has no tags decoration, so the line is classified by its text. */
  NONE,
  /** The start of a phase. */
  START,
  /** The end of a phase, or one of a few other lines that are recognised by their text. */
  PHASE,
  /** Parsed, but never a phase. */
  NON_PHASE,
  /** Not parsed. */
  IGNORED;

  static Tags parse(String decoration) {
    String tags = decoration.trim();
    return switch (tags) {
      case "gc,start", "gc,phases,start", "gc,marking,start" -> START;
      case "gc", "gc,phases", "gc,marking" -> PHASE;
      case "gc,heap",
          "gc,task",
          "gc,thread",
          "gc,init",
          "gc,cpu",
          "gc,heap,coops",
          "gc,metaspace",
          "gc,promotion",
          "gc,alloc",
          "gc,verify",
          "gc,classhisto",
          "gc,stringdedup",
          "safepoint",
          "stringdedup,phases",
          "stringdedup,phases,start" ->
          NON_PHASE;
      default -> tags.contains(",") && Character.isLetter(tags.charAt(0)) ? IGNORED : NONE;
    };
  }
}
