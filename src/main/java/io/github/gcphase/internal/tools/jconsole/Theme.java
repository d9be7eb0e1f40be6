package io.github.gcphase.internal.tools.jconsole;

import io.github.gcphase.internal.core.text.Text;
import java.awt.Color;
import java.awt.Insets;
import java.awt.LayoutManager;
import java.util.Objects;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.UIManager;
import javax.swing.text.DefaultCaret;

/** Colours that suit a light or dark theme and colour-blind eyes, and labels that are only text. */
final class Theme {
  static final Color BLUE = new Color(0x2A7FC1);
  static final Color GREEN = new Color(0x009E73);
  static final Color RED = new Color(0xD55E00);
  static final Color PURPLE = new Color(0xB765A0);
  static final Color AMBER = new Color(0xE69F00);
  static final Color GREY = new Color(0x9AA3AB);
  static final Color FAINT = new Color(0x30808080, true);

  private Theme() {}

  static Color ofKind(String kind) {
    return switch (kind) {
      case "YOUNG", "MINOR_CYCLE" -> BLUE;
      case "MIXED", "DEGENERATED_MINOR" -> PURPLE;
      case "FULL" -> RED;
      case "CONCURRENT_MARK", "CYCLE", "MAJOR_CYCLE" -> GREEN;
      case "CONCURRENT_UNDO" -> GREY;
      default -> AMBER;
    };
  }

  static Color background() {
    return Objects.requireNonNullElse(UIManager.getColor("Table.background"), Color.WHITE);
  }

  static Color foreground() {
    return Objects.requireNonNullElse(UIManager.getColor("Table.foreground"), Color.BLACK);
  }

  static JPanel panel(LayoutManager layout) {
    JPanel panel = new JPanel(layout);
    panel.setOpaque(false);
    return panel;
  }

  static JLabel label(String name, int fontStyle) {
    JLabel label = textOnly(new JLabel(" "));
    label.setName(name);
    label.setFont(label.getFont().deriveFont(fontStyle));
    return label;
  }

  static JButton button(String text, String tip) {
    JButton button = new JButton(text);
    button.setToolTipText(tip);
    button.setMargin(new Insets(0, 6, 0, 6));
    return button;
  }

  /**
   * Wrapped text from which a command or a flag can be copied. It does not scroll when it changes.
   */
  static JTextArea textArea(String name) {
    JTextArea area = new JTextArea();
    area.setName(name);
    area.setEditable(false);
    area.setLineWrap(true);
    area.setWrapStyleWord(true);
    area.setMargin(new Insets(2, 4, 2, 4));
    if (area.getCaret() instanceof DefaultCaret caret) {
      caret.setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
    }
    return area;
  }

  /** Swing would render a name that starts with an html tag, and fetch the images in it. */
  static <T extends JLabel> T textOnly(T label) {
    label.putClientProperty("html.disable", true);
    return label;
  }

  /** An empty label has no height, which would make the layout jump. */
  static void setText(JLabel label, String text) {
    label.setText(text.isEmpty() ? " " : Text.printable(text));
  }
}
