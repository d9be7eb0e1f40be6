package io.github.gcphase.internal.tools.check;

import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import javax.management.MBeanAttributeInfo;

/** A rule together with the name and unit that the target's bean has for its attribute. */
record Figure(Rule rule, String name, String unit) {
  /** A pseudo-attribute that is 1 while the status is DEGRADED, since a range needs a number. */
  static final String DEGRADED = "Degraded";

  /** Throws {@link IllegalArgumentException} for a rule that names no attribute. */
  static List<Figure> resolve(List<Rule> rules, List<MBeanAttributeInfo> attributes) {
    return rules.stream().map(rule -> resolve(rule, attributes)).toList();
  }

  private static Figure resolve(Rule rule, List<MBeanAttributeInfo> attributes) {
    if (rule.attribute().equalsIgnoreCase(DEGRADED)) {
      return new Figure(rule, DEGRADED, "");
    }
    for (MBeanAttributeInfo attribute : attributes) {
      if (attribute.getName().equalsIgnoreCase(rule.attribute())) {
        Object unit = attribute.getDescriptor().getFieldValue("units");
        return new Figure(rule, attribute.getName(), Objects.toString(unit, ""));
      }
    }
    throw new IllegalArgumentException(
        "the bean has no attribute '" + rule.attribute() + "'; docs/attributes.md lists them");
  }

  /** Throws {@link IllegalArgumentException} if the rule does not suit the value's type. */
  Verdict judge(JsonElement json) {
    if (json instanceof JsonPrimitive value) {
      if (value.isBoolean()) {
        return judgeNumber(value.getAsBoolean() ? BigDecimal.ONE : BigDecimal.ZERO);
      } else if (value.isNumber()) {
        return judgeNumber(value.getAsBigDecimal().stripTrailingZeros());
      } else if (!rule.hasThreshold()) {
        return new Verdict(Severity.OK, name + " '" + value.getAsString() + "'");
      }
    }
    throw new IllegalArgumentException(
        name + " is not a number" + (name.equals("State") ? "; use StateCode" : ""));
  }

  private Verdict judgeNumber(BigDecimal value) {
    if (value.signum() < 0) {
      return new Verdict(
          Severity.UNKNOWN, name + " is unknown (the JVM did not report it)", data("U"));
    }
    String number = value.toPlainString();
    return new Verdict(
        rule.severity(value),
        name + " " + number + symbol() + rule.remark(value),
        data(number + (isCounter() ? "c" : symbol())));
  }

  private String data(String value) {
    return String.join(
        ";",
        name + "=" + value,
        rule.warning().text(),
        rule.critical().text(),
        unit.equals("percent") ? "0;100" : "0");
  }

  private String symbol() {
    return switch (unit) {
      case "ms" -> "ms";
      case "bytes" -> "B";
      case "percent" -> "%";
      default -> "";
    };
  }

  /** Whether it counts since monitoring began, so that graphs should show its rate. */
  private boolean isCounter() {
    return symbol().isEmpty() && name.matches("Total.*|(?!Recent|Finding).*Count");
  }
}
