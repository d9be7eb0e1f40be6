package io.github.gcphase.internal.parse.legacy;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import io.github.gcphase.internal.parse.Slice;
import io.github.gcphase.internal.parse.TextCache;
import io.github.gcphase.internal.parse.UnparsedPauses;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Follows the brackets of a pause from line to line. The pause's duration is the one that closes
 * its outermost bracket, so anything that unbalances them makes the pause unparsed, never wrong.
 */
final class PauseParser {
  private static final int MAX_DEPTH = 16;
  private static final int MAX_CAUSE = 64;

  private record Open(Bracket bracket, LoggedPause.@Nullable SubPhase phase) {}

  private final UnparsedPauses unparsed;
  private final TextCache<String> causes = new TextCache<>(128, PauseParser::cause);
  private final List<Open> open = new ArrayList<>();

  /** The first line of the open pause, to show if the pause never ends. */
  private final Slice firstLine = new Slice();

  private final byte[] firstLineBytes = new byte[UnparsedPauses.MAX_LENGTH];
  private @Nullable LoggedPause pause;

  /** Whether nothing but the pause's name and cause has been parsed, all on this line. */
  private boolean bare;

  private boolean scavenged;

  /**
   * Whether an unknown bracket in the last pause was not closed on its line. If that line was
   * wrapped, the bracket's end was taken for the pause's, and one more closing bracket follows.
   */
  private boolean unbalanced;

  PauseParser(UnparsedPauses unparsed) {
    this.unparsed = unparsed;
  }

  boolean isInPause() {
    return pause != null;
  }

  /** Whether a {@code [GC} here is the young collection inside CMS's remark. */
  boolean expectsScavenge() {
    return pause != null
        && !scavenged
        && (pause.type == Bracket.Type.CMS_REMARK || (bare && pause.type == Bracket.Type.GC));
  }

  void begin(Slice line, int afterName, Bracket.Type type, long time) {
    abandon();
    int start = line.skipSpaces(afterName);
    int end = line.at(start) == '(' ? line.find(")", start) : -1;
    end += line.at(end - 1) == '(' ? 1 : 0;
    String cause =
        end > start && end < line.to && end - start < MAX_CAUSE
            ? causes.get(line.bytes, start + 1, end)
            : "";
    pause = new LoggedPause(type, cause, time);
    bare = true;
    scavenged = false;
    unbalanced = false;
    int length = Math.min(line.to - line.from, firstLineBytes.length);
    System.arraycopy(line.bytes, line.from, firstLineBytes, 0, length);
    firstLine.set(firstLineBytes, 0, length);
  }

  /** Counts the open pause, if there is one, as unparsed. */
  void abandon() {
    if (pause != null) {
      unparsed.add(firstLine);
    }
    drop();
  }

  void drop() {
    pause = null;
    open.clear();
  }

  void opened(Bracket bracket) {
    LoggedPause.SubPhase phase = null;
    if (pause != null) {
      bare = false;
      scavenged |= bracket.name().equals(Bracket.SCAVENGE.name());
      if (pause.type == Bracket.Type.GC) {
        pause.type =
            switch (bracket.type()) {
              case CMS_INITIAL_MARK -> Bracket.Type.CMS_INITIAL_MARK;
              case CMS_REMARK, YOUNG_OCCUPANCY -> Bracket.Type.CMS_REMARK;
              // Serial and CMS log a young collection that turned into a full one as [GC.
              case OLD_GENERATION -> Bracket.Type.FULL_GC;
              default -> scavenged ? Bracket.Type.CMS_REMARK : Bracket.Type.GC;
            };
      }
      phase = bracket.isPhase() ? pause.addPhase(bracket.name(), phaseDepth()) : null;
    }
    if (open.size() < MAX_DEPTH) {
      open.add(new Open(bracket, phase));
    }
  }

  /** Handles the closing bracket at this position, and returns the pause if that ends it. */
  @Nullable LoggedPause closed(Slice line, int position) {
    long nanos = duration(line, position);
    if (!open.isEmpty()) {
      Open inner = open.remove(open.size() - 1);
      if (inner.phase != null) {
        inner.phase.nanos = nanos;
      } else if (pause != null && inner.bracket.isCmsMark()) {
        pause.old = LoggedPause.Sizes.endingAt(line, position);
        pause.committedAtMark = line.sizeAt(line.indexOf('(', position) + 1);
      }
      return null;
    }
    LoggedPause ended = pause;
    if (nanos < 0 && !(ended == null && unbalanced)) {
      // An application's own "[GC monitor]".
      pause = bare ? null : pause;
      return null;
    }
    if (ended != null
        && ended.type == Bracket.Type.GC
        && !ended.heap.isKnown()
        && !line.contains("K(")) {
      // Every such pause logs the heap's capacity, so this is a damaged "[GC concurrent-" line.
      abandon();
      return null;
    }
    if (ended != null && !isPauseDuration(line, position)) {
      abandon();
      return null;
    }
    pause = null;
    if (ended == null) {
      unparsed.add(unbalanced ? firstLine : line);
      unbalanced = false;
    } else {
      ended.nanos = nanos;
    }
    return ended;
  }

  /** Handles the {@code ->} of a change in size. */
  void arrow(Slice line, int position) {
    if (pause == null || line.at(position) != '-') {
      return;
    }
    LoggedPause.Sizes sizes = LoggedPause.Sizes.around(line, position);
    if (!sizes.isKnown()) {
      return;
    }
    bare = false;
    switch (open.isEmpty() ? Bracket.Type.GC : open.get(open.size() - 1).bracket.type()) {
      case GC, PHASE -> pause.heap = sizes;
      case YOUNG_GENERATION -> pause.young = sizes;
      case OLD_GENERATION -> pause.old = sizes;
      case PERM_GEN -> pause.permGen = sizes;
      case METASPACE -> pause.metaspace = sizes.after();
      default -> {}
    }
  }

  /** Handles a word in round brackets, or the {@code --} that marks a failed young collection. */
  void qualifier(Slice line, int position) {
    if (pause == null) {
      return;
    }
    switch (line.at(position + 1)) {
      case 'm' -> pause.mixed |= line.has(position, "(mixed)");
      case 'i' -> pause.initialMark |= line.has(position, "(initial-mark)");
      case 't' -> pause.failed |= line.has(position, "(to-space ");
      case 'c' -> pause.failed |= line.has(position, "(concurrent mode failure)");
      case 'p' -> {
        pause.mixed |= line.has(position, "(partial)");
        pause.failed |= line.has(position, "(promotion failed");
      }
      case '-' ->
          pause.failed |=
              line.at(position) == '-'
                  && open.isEmpty()
                  && line.at(position - 1) != '-'
                  && " [".indexOf(line.at(position + 2)) >= 0;
      default -> {}
    }
  }

  /** Only HotSpot's own brackets go on over a line's end, and outside a pause only a few do. */
  void lineEnded() {
    bare = false;
    for (int i = open.size() - 1; i >= 0; i--) {
      Bracket.Type type = open.get(i).bracket.type();
      if (type == Bracket.Type.OTHER || (pause == null && type != Bracket.Type.PHASE)) {
        open.remove(i);
        unbalanced |= pause != null;
      }
    }
  }

  /** Returns the {@code 0.0225874 secs} before a closing bracket, or unknown. */
  static long duration(Slice line, int position) {
    int end = position - (line.at(position - 1) == 's' ? " secs" : " sec").length();
    int start = line.numberBefore(end);
    return line.has(end, " sec")
            && line.isPoint(line.skipDigits(start))
            && " /".indexOf(line.at(start - 1)) >= 0
        ? line.secondsAt(start)
        : UNKNOWN;
  }

  /**
   * HotSpot ends a pause with a comma and 7 decimals, or 8 under JDK 7's G1. A duration in another
   * form has lost some bytes.
   */
  private static boolean isPauseDuration(Slice line, int position) {
    int end = position - " secs".length();
    int start = line.numberBefore(end);
    int decimals = end - line.skipDigits(start) - 1;
    return line.has(start - 2, ", ") && (decimals == 7 || decimals == 8);
  }

  private int phaseDepth() {
    int depth = 0;
    for (Open outer : open) {
      depth += outer.phase == null ? 0 : 1;
    }
    return depth;
  }

  /** A GCCause starts with a capital, unlike G1's "young" and "mixed". JDK 7 abbreviates one. */
  private static String cause(String text) {
    return text.equals("System") ? "System.gc()" : text.matches("[A-Z][\\w .()]*") ? text : "";
  }
}
