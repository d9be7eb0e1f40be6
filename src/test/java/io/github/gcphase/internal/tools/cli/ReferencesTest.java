package io.github.gcphase.internal.tools.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.agent.OptionsParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** The two generated pages of the manual are those that the code gives now. */
class ReferencesTest {
  private static final String REGENERATE = "mvn -q test -Dtest=ReferencesTest -Dgcphase.regenerate";

  @Test
  void theAttributeReferenceIsCurrentAndComplete() throws IOException {
    String page = check("docs/attributes.md", AttributeReference.text());
    assertThat(GcPhaseMXBean.class.getMethods())
        .allSatisfy(
            method ->
                assertThat(page)
                    .containsPattern(
                        "\n\\| `" + method.getName().replaceFirst("^(get|set|is)", "") + "[`(]"));
  }

  @Test
  void theCommandReferenceIsCurrentAndComplete() throws IOException {
    String page = check("docs/commands.md", CommandReference.text());
    assertThat(OptionsParser.KEYS).allSatisfy(key -> assertThat(page).contains("`" + key + "`"));
    assertThat(page).as("an option with no help").doesNotContain("|  |\n");
  }

  private static String check(String file, String text) throws IOException {
    String page = "<!-- Generated from the code. To update it: " + REGENERATE + " -->\n" + text;
    Path path = Path.of(file);
    if (System.getProperty("gcphase.regenerate") != null) {
      Files.writeString(path, page);
    }
    assertThat(Files.readAllLines(path))
        .as("%s is stale; run: %s", file, REGENERATE)
        .containsExactlyElementsOf(page.lines().toList());
    return page;
  }

  /** Returns a row of a Markdown table. */
  static String row(String... cells) {
    return Arrays.stream(cells)
            .map(cell -> "| " + cell.replace("|", "\\|").replaceAll("\\s+", " ").strip() + " ")
            .reduce("", String::concat)
        + "|\n";
  }

  /** Returns the head of a Markdown table, after an empty line. */
  static String head(String... titles) {
    return "\n" + row(titles) + "| --- ".repeat(titles.length) + "|\n";
  }
}
