package io.github.gcphase.internal.tools.cli;

import static io.github.gcphase.internal.tools.cli.ReferencesTest.head;
import static io.github.gcphase.internal.tools.cli.ReferencesTest.row;
import static java.util.stream.Collectors.joining;

import io.github.gcphase.Description;
import io.github.gcphase.GcPhaseMXBean;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Writes docs/attributes.md from the bean's descriptions. Its source gives what reflection lacks:
 * the order, the section comments and the Javadoc.
 */
final class AttributeReference {
  private static final Path SOURCE = Path.of("src/main/java/io/github/gcphase/GcPhaseMXBean.java");
  private static final Pattern CONTRACT = Pattern.compile("(?s)JMX clients show\\.(.*?)<p>");
  private static final Pattern SECTION_OR_METHOD =
      Pattern.compile("(?m)^  // ([A-Z].*)\n\n|^  [A-Za-z][\\w<>, ]* (\\w+)\\(");
  private static final Pattern NOTIFICATION =
      Pattern.compile("/\\*\\*([^/]*)\\*/\\s*String \\w+ = \"(gcphase\\.[a-z.]+)\"");

  private AttributeReference() {}

  static String text() throws IOException {
    String source = Files.readString(SOURCE);
    StringBuilder page = new StringBuilder("# Attributes, operations and notifications\n\n");
    page.append("The main bean is `" + GcPhaseMXBean.OBJECT_NAME + "`.");
    page.append(" Its values are open types, so a client needs none of gcphase's classes. ");
    page.append(prose(CONTRACT.matcher(source).results().findFirst().orElseThrow().group(1)));
    page.append('\n');
    for (MatchResult found : SECTION_OR_METHOD.matcher(source).results().toList()) {
      String section = found.group(1);
      if (section == null) {
        page.append(member(found.group(2)));
      } else {
        page.append("\n## ").append(section).append('\n');
        page.append(
            section.startsWith("Operations")
                ? head("operation", "what it does")
                : head("attribute", "unit", "meaning"));
      }
    }
    page.append("\n## Notifications\n").append(head("type", "sent"));
    for (MatchResult found : NOTIFICATION.matcher(source).results().toList()) {
      String when = prose(found.group(1)).replaceFirst("^Type of the notification sent ", "");
      page.append(row("`" + found.group(2) + "`", when));
    }
    return page.toString();
  }

  private static String member(String name) {
    Method method =
        Arrays.stream(GcPhaseMXBean.class.getMethods())
            .filter(each -> each.getName().equals(name))
            .findFirst()
            .orElseThrow();
    if (name.matches("set[A-Z].*")) {
      return "";
    }
    Description description = method.getAnnotation(Description.class);
    if (name.matches("(get|is)[A-Z].*")) {
      String attribute = name.replaceFirst("^(get|is)", "");
      return row("`" + attribute + "`", description.unit(), description.value());
    }
    StringBuilder meaning = new StringBuilder(description.value());
    for (Parameter parameter : method.getParameters()) {
      meaning.append(" `").append(parameter.getName()).append("`: ");
      meaning.append(parameter.getAnnotation(Description.class).value());
    }
    String parameters =
        Arrays.stream(method.getParameters()).map(Parameter::getName).collect(joining(", "));
    return row("`" + name + "(" + parameters + ")`", meaning.toString());
  }

  private static String prose(String javadoc) {
    return javadoc
        .replaceAll("\\s+(\\*\\s+)*", " ")
        .replaceAll("\\{@(?:code|link) #?([^}]*)}", "`$1`")
        .strip();
  }
}
