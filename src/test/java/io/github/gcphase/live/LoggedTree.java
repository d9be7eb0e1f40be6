package io.github.gcphase.live;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.github.gcphase.CollectionSummary;
import io.github.gcphase.PhaseTiming;
import io.github.gcphase.testing.Witness;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The phases that a witness log has for one collection, as paths of names with their summed times.
 */
final class LoggedTree {
  private static final Pattern LINE =
      Pattern.compile("\\[(gc[a-z,]*) *\\] GC\\((\\d+)\\) (?:[yYO]: )?( *)(.*)");
  private static final Pattern END = Pattern.compile("(.*?)(?: \\d+M\\S*)? (\\d+[.,]\\d+)(m?s)");
  private static final Pattern INDENTED =
      Pattern.compile(
          "(.*?)(?: \\(ms\\))?:?(?: +Min: +\\d+[.,]\\d+, Avg: +(\\d+[.,]\\d+),.*|(?<=:) (\\d+[.,]\\d+)ms)");

  private final Map<String, Double> millis = new HashMap<>();
  private final List<String> open = new ArrayList<>();
  private final TreeMap<Integer, String> indented = new TreeMap<>();

  /** Leaves out the collection itself, and the lines that ZGC prints for each worker. */
  static Map<String, Double> of(Witness witness, long gcId, String rootName) throws IOException {
    LoggedTree tree = new LoggedTree();
    for (String line : witness.lines()) {
      Matcher parts = LINE.matcher(line);
      if (parts.find()
          && Long.parseLong(parts.group(2)) == gcId
          && !parts.group(4).contains("Worker#")
          && !parts.group(4).startsWith(bare(rootName))) {
        tree.read(parts.group(1), parts.group(3).length(), parts.group(4));
      }
    }
    return tree.millis;
  }

  /** The same shape, from what the bean tells. */
  static Map<String, Double> of(CollectionSummary collection, boolean withWorkers) {
    Map<String, Double> paths = new HashMap<>();
    TreeMap<Integer, String> path = new TreeMap<>();
    for (PhaseTiming phase : collection.phases().subList(1, collection.phases().size())) {
      path.tailMap(phase.level()).clear();
      path.put(phase.level(), bare(phase.name()));
      // A phase that an abort broke off has no end line.
      if (phase.millis() >= 0 && (withWorkers || phase.workers() < 0)) {
        paths.put(String.join(" > ", path.values()), phase.millis());
      }
    }
    return paths;
  }

  private void read(String tags, int indent, String text) {
    if (!tags.matches("gc|gc,start|gc,marking|gc,phases|gc,phases,start")
        || text.contains("Stall (")) {
      return;
    }
    Matcher timed = (indent > 0 ? INDENTED : END).matcher(text);
    if (!timed.matches()) {
      if (indent == 0
          && (tags.endsWith("start")
              || text.matches("Concurrent .*(?<!Abort)|(Young|Old) Generation.*"))) {
        open.add(bare(text));
        indented.clear();
      }
    } else if (indent > 0) {
      indented.tailMap(indent).clear();
      indented.put(indent, bare(timed.group(1)));
      add(Witness.number(timed.group(2) != null ? timed.group(2) : timed.group(3)));
    } else {
      indented.clear();
      assertThat(open).as("the phases open at: %s", text).endsWith(bare(timed.group(1)));
      add(Witness.number(timed.group(2)) * (timed.group(3).equals("s") ? 1000 : 1));
      open.remove(open.size() - 1);
    }
  }

  private void add(double time) {
    millis.merge(String.join(" > ", Iterables.concat(open, indented.values())), time, Double::sum);
  }

  private static String bare(String name) {
    return name.replaceAll(" \\(.*", "");
  }
}
