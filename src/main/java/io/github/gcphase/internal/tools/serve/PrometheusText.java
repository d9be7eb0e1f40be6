package io.github.gcphase.internal.tools.serve;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import javax.management.Attribute;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;

/** Writes beans in Prometheus's text format, as the JMX exporter would with the shipped rules. */
final class PrometheusText {
  private static final String UP = "gcphase_target_up";

  private final List<MetricRule> rules;

  /** Each metric's lines, which the format requires to be together. */
  private final Map<String, StringBuilder> metrics = new TreeMap<>();

  private PrometheusText(List<MetricRule> rules) {
    this.rules = rules;
  }

  static String of(MBeanServer beans, List<MetricRule> rules) {
    PrometheusText text = new PrometheusText(rules);
    try {
      for (ObjectName name : new TreeSet<>(beans.queryNames(new ObjectName("gcphase:*"), null))) {
        text.addBean(beans, name);
      }
    } catch (JMException e) {
      // Beans are unregistered only after their JVM has ended.
      text.metrics.clear();
    }
    if (!String.valueOf(text.metrics.get(UP)).endsWith(" 1\n")) {
      // The last figures of an ended JVM must not look current.
      text.metrics.keySet().removeIf(name -> !name.equals(UP) && !name.contains("_ending"));
    }
    return String.join("", text.metrics.values());
  }

  private void addBean(MBeanServer beans, ObjectName name) throws JMException {
    String[] attributes =
        Stream.of(beans.getMBeanInfo(name).getAttributes())
            .map(MBeanAttributeInfo::getName)
            .filter(attribute -> !attribute.equals("LastPhaseTimings"))
            .toArray(String[]::new);
    String bean = name.getDomain() + "<" + name.getKeyPropertyListString().replace(",", ", ");
    for (Attribute attribute : beans.getAttributes(name, attributes).asList()) {
      addAttribute(bean, attribute);
    }
  }

  /** The exporter matches a map's entry as {@code domain<keys, key=KEY><Attribute>item: value}. */
  private void addAttribute(String bean, Attribute attribute) {
    if (attribute.getValue() instanceof TabularData map) {
      for (Object row : map.values()) {
        CompositeData entry = (CompositeData) row;
        CompositeData items = (CompositeData) entry.get("value");
        for (String item : items.getCompositeType().keySet()) {
          add(
              bean + ", key=" + entry.get("key") + "><" + attribute.getName() + ">" + item,
              items.get(item));
        }
      }
    } else {
      add(bean + "><>" + attribute.getName(), attribute.getValue());
    }
  }

  private void add(String path, Object value) {
    String subject = path + ": " + value;
    for (MetricRule rule : rules) {
      Matcher match = rule.pattern().matcher(subject);
      if (match.lookingAt()) {
        StringBuilder lines = metrics.computeIfAbsent(rule.name(), name -> header(rule));
        lines
            .append(rule.name())
            .append(labels(rule, match))
            .append(' ')
            .append(number(rule, value))
            .append('\n');
        return;
      }
    }
  }

  private static StringBuilder header(MetricRule rule) {
    return new StringBuilder(
        "# HELP %s %s\n# TYPE %s %s\n"
            .formatted(rule.name(), rule.help(), rule.name(), rule.type()));
  }

  private static String labels(MetricRule rule, Matcher match) {
    StringJoiner labels = new StringJoiner(",", "{", "}").setEmptyValue("");
    rule.labels()
        .forEach(
            (name, template) -> {
              String value =
                  template.startsWith("$")
                      ? match.group(Integer.parseInt(template.substring(1)))
                      : template;
              labels.add(
                  name
                      + "=\""
                      + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n")
                      + '"');
            });
    return labels.toString();
  }

  private static String number(MetricRule rule, Object value) {
    Object number =
        rule.value() != null ? rule.value() : value instanceof Boolean yes ? (yes ? 1 : 0) : value;
    return new BigDecimal(number.toString())
        .multiply(rule.factor())
        .stripTrailingZeros()
        .toPlainString();
  }
}
