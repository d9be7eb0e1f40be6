package io.github.gcphase.internal.tools.check;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.core.engine.Status;
import io.github.gcphase.internal.record.RecordJson;
import io.github.gcphase.internal.tools.client.Connection;
import io.github.gcphase.internal.tools.client.JsonBean;
import io.github.gcphase.internal.tools.client.Target;
import io.github.gcphase.internal.tools.client.UnreachableException;
import io.github.gcphase.internal.tools.sources.JvmHistory;
import io.github.gcphase.internal.tools.sources.SourceReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.management.MBeanAttributeInfo;
import javax.management.StandardMBean;

/** Compares a running JVM's attributes, or those of all of a file or a range, with the rules. */
public final class Check {
  private Check() {}

  /** Every failure becomes a verdict. */
  public static Verdict run(SourceReader reader, List<String> sources, Rules rules) {
    try {
      Target target = sources.size() == 1 ? SourceReader.target(sources.get(0)) : null;
      if (target != null && reader.range().isAll()) {
        return now(reader.live().connect(target), rules);
      }
      return worst(reader.read(sources, SourceReader.WHOLE_LOG), rules);
    } catch (UnreachableException e) {
      return new Verdict(Severity.CRITICAL, String.valueOf(e.getMessage()));
    } catch (IOException | IllegalArgumentException e) {
      return new Verdict(Severity.UNKNOWN, String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) {
      return new Verdict(Severity.UNKNOWN, "internal failure: " + e);
    }
  }

  /**
   * Reads only what the rules need: it runs every minute, and each answer is garbage in the JVM.
   */
  private static Verdict now(Connection connection, Rules rules) throws IOException {
    List<Figure> figures = Figure.resolve(rules.list(true), connection.attributes());
    Set<String> names = new LinkedHashSet<>(List.of("Status"));
    figures.forEach(figure -> names.add(figure.name()));
    names.addAll(OpenPause.ATTRIBUTES);
    names.addAll(FindingsCheck.ATTRIBUTES);
    JsonObject values = connection.values(names);
    GcPhaseMXBean bean = JsonBean.of(values);
    Status status = Status.parse(bean.getStatus());
    if (status.kind() == Status.Kind.DOWN || status.kind() == Status.Kind.ENDED) {
      String ending = bean.getLastEnding();
      return Verdict.ofSentences(
          Severity.CRITICAL, status.reason() + (ending.isEmpty() ? "" : ". " + ending), "");
    }
    List<Verdict> parts = new ArrayList<>();
    figures.forEach(figure -> OpenPause.judge(bean, figure).ifPresent(parts::add));
    parts.addAll(judge(figures, values, status));
    return Verdict.of(rules.judgesFindings() ? FindingsCheck.now(bean) : List.of(), parts);
  }

  private static Verdict worst(SourceReader.Result read, Rules rules) throws IOException {
    List<Verdict> verdicts = new ArrayList<>();
    for (JvmHistory jvm : read.jvms()) {
      Verdict verdict = whole(jvm, rules);
      String which = jvm.name() + ", the worst of " + read.jvms().size() + " JVMs: ";
      verdicts.add(read.jvms().size() == 1 ? verdict : verdict.after(which));
    }
    // Of equals, the latest.
    Collections.reverse(verdicts);
    List<Verdict> parts =
        new ArrayList<>(
            List.of(Collections.max(verdicts, Comparator.comparing(Verdict::severity))));
    read.problems().forEach(problem -> parts.add(new Verdict(Severity.UNKNOWN, problem)));
    return Verdict.of(List.of(), parts);
  }

  private static Verdict whole(JvmHistory jvm, Rules rules) throws IOException {
    MBeanAttributeInfo[] attributes =
        new StandardMBean(jvm.bean(), GcPhaseMXBean.class, true).getMBeanInfo().getAttributes();
    return Verdict.of(
        rules.judgesFindings() ? FindingsCheck.whole(jvm) : List.of(),
        judge(
            Figure.resolve(rules.list(jvm.isCurrent()), List.of(attributes)),
            RecordJson.attributes(jvm.bean()),
            Status.parse(jvm.bean().getStatus())));
  }

  private static List<Verdict> judge(List<Figure> figures, JsonObject values, Status status)
      throws IOException {
    boolean degraded = status.kind() == Status.Kind.DEGRADED;
    List<Verdict> parts = new ArrayList<>();
    for (Figure figure : figures) {
      JsonElement value =
          figure.name().equals(Figure.DEGRADED)
              ? new JsonPrimitive(degraded)
              : values.get(figure.name());
      if (value == null) {
        throw new IOException("the bean did not return " + figure.name());
      }
      parts.add(figure.judge(value));
    }
    if (degraded) {
      parts.add(new Verdict(Severity.OK, "the monitor is " + status.text()));
    }
    return parts;
  }
}
