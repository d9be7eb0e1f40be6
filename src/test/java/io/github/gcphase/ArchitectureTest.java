package io.github.gcphase;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the packages to the table in docs/architecture.md. */
class ArchitectureTest {
  private static final String INTERNAL = "io.github.gcphase.internal.";
  private static final JavaClasses CLASSES = new ClassFileImporter().importPath("target/classes");
  private static final String[] IN_THE_HOST =
      Stream.of(
              "agent", "monitor", "bean", "engine", "local", "vmlog", "unified", "openj9", "model",
              "options", "text")
          .map(name -> INTERNAL + name)
          .toArray(String[]::new);

  @Test
  void packagesDependOnlyOnWhatTheManualSays() throws IOException {
    Map<String, Set<String>> documented = new TreeMap<>();
    Pattern.compile("(?m)^\\| `(\\w+)` \\|[^|]*\\|(.*)\\|$")
        .matcher(Files.readString(Path.of("docs/architecture.md")))
        .results()
        .forEach(
            row ->
                documented.put(
                    row.group(1),
                    new TreeSet<>(
                        Splitter.on(',')
                            .trimResults()
                            .omitEmptyStrings()
                            .splitToList(row.group(2)))));
    Map<String, Set<String>> actual = new TreeMap<>();
    for (JavaClass from : CLASSES) {
      if (from.getPackageName().startsWith(INTERNAL)) {
        Set<String> uses = actual.computeIfAbsent(shortName(from), unused -> new TreeSet<>());
        from.getDirectDependenciesFromSelf().stream()
            .map(dependency -> dependency.getTargetClass().getBaseComponentType())
            .filter(to -> to.getPackageName().startsWith(INTERNAL))
            .map(ArchitectureTest::shortName)
            .forEach(uses::add);
        uses.remove(shortName(from));
      }
    }
    // The commands wire everything, and the table does not list it all.
    actual.put("cli", Set.of("any"));
    assertThat(actual).isEqualTo(documented);
  }

  @Test
  void thereAreNoCycles() {
    SlicesRuleDefinition.slices()
        .matching(INTERNAL + "(*)")
        .should()
        .beFreeOfCycles()
        .check(CLASSES);
  }

  @Test
  void theApiReachesInsideOnlyThroughTheMonitor() {
    noClasses()
        .that()
        .resideInAPackage("io.github.gcphase")
        .and()
        .haveNameNotMatching(".*GcPhaseMonitor.*")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(INTERNAL + ".")
        .check(CLASSES);
  }

  @Test
  void theModelKnowsNoJmxFilesOrClock() {
    noClasses()
        .that()
        .resideInAPackage(INTERNAL + "model")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("javax.management..", "java.io..", "java.nio..")
        .orShould()
        .callMethod(System.class, "nanoTime")
        .orShould()
        .callMethod(System.class, "currentTimeMillis")
        .check(CLASSES);
  }

  @Test
  void whatRunsInTheHostNeitherLogsNorExitsNorLoadsTheCommandLine() {
    noClasses()
        .that()
        .resideInAnyPackage(IN_THE_HOST)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.util.logging..",
            "picocli..",
            "com.google.gson..",
            "javax.swing..",
            "com.sun.tools..")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .orShould()
        .accessField(System.class, "out")
        .check(CLASSES);
  }

  private static String shortName(JavaClass type) {
    return type.getPackageName().substring(INTERNAL.length());
  }
}
