package io.github.gcphase.internal.tools.jconsole;

import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Daemons;
import io.github.gcphase.internal.core.text.FindingText;
import io.github.gcphase.internal.tools.render.BeanPhrases;
import java.awt.BorderLayout;
import java.awt.FlowLayout;
import java.awt.Font;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.swing.JButton;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;

/** The findings with their advice, and buttons for the operations that gather more evidence. */
final class FindingsPanel extends JPanel {
  private static final int SAMPLE_SECONDS = 5;
  private static final int LINES = 4;

  private final JLabel verdict = Theme.label("verdict", Font.BOLD);
  private final JTextArea text = Theme.textArea("findings");
  private final JScrollPane scroll = new JScrollPane(text);
  private final JPanel buttons = Theme.panel(new FlowLayout(FlowLayout.RIGHT, 4, 0));
  private @Nullable GcPhaseMXBean bean;

  FindingsPanel() {
    super(new BorderLayout(0, 2));
    setOpaque(false);
    addButton("Diagnose", "The findings, and what could not be checked", GcPhaseMXBean::diagnose);
    addSample(
        "Allocation sites", "where objects are allocated", GcPhaseMXBean::sampleAllocationSites);
    addSample(
        "Humongous sites",
        "where humongous objects are allocated",
        GcPhaseMXBean::sampleHumongousSites);
    addSample(
        "System.gc() callers", "who calls System.gc()", GcPhaseMXBean::sampleExplicitGcCallers);
    text.setRows(LINES);
    scroll.setVisible(false);
    JPanel heading = Theme.panel(new BorderLayout(8, 0));
    heading.add(verdict);
    heading.add(buttons, BorderLayout.EAST);
    add(heading, BorderLayout.NORTH);
    add(scroll);
  }

  void display(TabState state) {
    GcPhaseMXBean now = state.bean();
    // While a JVM is in a pause, its last findings are the best explanation of that pause.
    bean = now == null ? bean : now;
    List<Finding> findings = state.findings();
    buttons.setVisible(bean != null);
    boolean alerts = !FindingText.alerts(findings).isEmpty();
    Theme.setText(verdict, TabText.verdict(state));
    verdict.setForeground(alerts ? Theme.RED : text.getForeground());
    String shown = TabText.findings(state);
    // Setting the same text again would clear what the user has selected in it.
    if (!shown.equals(text.getText())) {
      text.setText(shown);
    }
    if (scroll.isVisible() == findings.isEmpty()) {
      scroll.setVisible(!findings.isEmpty());
      revalidate();
    }
  }

  private void addSample(
      String title, String what, BiFunction<GcPhaseMXBean, Integer, String> sample) {
    addButton(
        title,
        "Record for " + SAMPLE_SECONDS + " s " + what + ". " + GcPhaseMXBean.JFR_COST,
        target -> sample.apply(target, SAMPLE_SECONDS));
  }

  private void addButton(String title, String tip, Function<GcPhaseMXBean, String> operation) {
    JButton button = Theme.button(title, tip);
    button.addActionListener(event -> call(button, operation));
    buttons.add(button);
  }

  /** Runs off the Swing thread: sampling takes seconds, and a paused JVM blocks any call. */
  private void call(JButton button, Function<GcPhaseMXBean, String> operation) {
    GcPhaseMXBean target = Objects.requireNonNull(bean);
    JTextArea result = openWindow(button.getText());
    result.setText(button.getToolTipText());
    button.setEnabled(false);
    Daemons.thread(
            "gcphase-operation",
            () -> {
              String answer = answer(() -> operation.apply(target));
              SwingUtilities.invokeLater(
                  () -> {
                    result.setText(answer);
                    button.setEnabled(true);
                  });
            })
        .start();
  }

  private static String answer(Supplier<String> operation) {
    try {
      return operation.get();
    } catch (RuntimeException e) {
      return "Failed: " + BeanPhrases.failure(e);
    }
  }

  private JTextArea openWindow(String title) {
    JTextArea result = Theme.textArea("result");
    result.setFont(new Font(Font.MONOSPACED, Font.PLAIN, result.getFont().getSize()));
    result.setRows(20);
    result.setColumns(110);
    JDialog window = new JDialog(SwingUtilities.getWindowAncestor(this), title);
    JButton close = Theme.button("Close", "Close this window");
    close.addActionListener(event -> window.dispose());
    window.setDefaultCloseOperation(JDialog.DISPOSE_ON_CLOSE);
    window.add(new JScrollPane(result));
    window.add(close, BorderLayout.SOUTH);
    window.pack();
    window.setLocationRelativeTo(this);
    window.setVisible(true);
    return result;
  }
}
