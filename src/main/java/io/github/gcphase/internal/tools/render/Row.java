package io.github.gcphase.internal.tools.render;

import com.google.common.base.Splitter;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.gcphase.internal.core.text.Text;
import java.util.ArrayList;
import java.util.List;

/** One line of styled text. Control codes are removed from all that is added. */
public final class Row {
  /** A number and its unit stay on one row. */
  private static final Splitter WORDS =
      Splitter.onPattern("(?<!\\d) | (?!(m?s|[KMG]iB)\\b)").omitEmptyStrings();

  /** Only a word of running text may be cut. */
  private record Piece(AnsiStyle style, String text, boolean isWord) {}

  private final List<Piece> pieces = new ArrayList<>();

  @CanIgnoreReturnValue
  public Row add(String text) {
    return add(AnsiStyle.PLAIN, text);
  }

  @CanIgnoreReturnValue
  public Row add(AnsiStyle style, String text) {
    pieces.add(new Piece(style, Text.printable(text), false));
    return this;
  }

  /** Adds text in a column of exactly this width. */
  @CanIgnoreReturnValue
  public Row left(AnsiStyle style, String text, int width) {
    String shown = length(text) > width ? cut(text, width - 2) + ".." : text;
    return add(style, shown).add(" ".repeat(Math.max(0, width - length(shown))));
  }

  /** Adds text that ends at the right of a column. A number is never cut to fit it. */
  @CanIgnoreReturnValue
  public Row right(AnsiStyle style, String text, int width) {
    return add(" ".repeat(Math.max(0, width - length(text)))).add(style, text);
  }

  /** Adds words to this row and to as many indented rows as they need, and returns all of them. */
  public List<Row> wrap(String text, int indent, int width) {
    List<Row> rows = new ArrayList<>(List.of(this));
    Row row = this;
    for (String word : WORDS.split(text)) {
      if (row.width() > indent && row.width() + length(word) > width) {
        row = new Row().add(" ".repeat(indent));
        rows.add(row);
      }
      row.pieces.add(new Piece(AnsiStyle.PLAIN, Text.printable(word), true));
      row.add(" ");
    }
    return rows;
  }

  public int width() {
    return pieces.stream().mapToInt(piece -> length(piece.text)).sum();
  }

  /** Returns the line, less the pieces that end past this width: half a number would be false. */
  public String render(int width, boolean colour) {
    StringBuilder line = new StringBuilder();
    int used = 0;
    for (Piece piece : pieces) {
      int room = width - used;
      used += length(piece.text);
      if (used > width) {
        line.append(piece.isWord && room > 2 ? cut(piece.text, room - 2) + ".." : "");
        break;
      }
      line.append(colour ? piece.style.paint(piece.text) : piece.text);
    }
    return line.toString().stripTrailing();
  }

  private static String cut(String text, int width) {
    return text.substring(0, text.offsetByCodePoints(0, Math.max(0, width)));
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }
}
