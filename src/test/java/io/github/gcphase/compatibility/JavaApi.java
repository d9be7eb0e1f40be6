package io.github.gcphase.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiChangeStatus;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import japicmp.model.JApiCompatibilityChange;
import japicmp.model.JApiCompatibilityChangeType;
import japicmp.model.JApiMethod;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.spi.ToolProvider;

/** Compares the public package of two jars with japicmp. */
final class JavaApi {
  private static final String PUBLIC_CLASS = "io/github/gcphase/[^/]+\\.class";

  /** Applications call it through proxies and do not implement it, so it may gain methods. */
  private static final String MXBEAN = "io.github.gcphase.GcPhaseMXBean";

  private JavaApi() {}

  /** Copies the public package into a jar of its own. */
  static Path extract(Path jar, Path target) throws IOException {
    try (JarFile in = new JarFile(jar.toFile());
        JarOutputStream out = new JarOutputStream(Files.newOutputStream(target))) {
      for (JarEntry entry : in.stream().filter(e -> e.getName().matches(PUBLIC_CLASS)).toList()) {
        out.putNextEntry(new JarEntry(entry));
        in.getInputStream(entry).transferTo(out);
      }
    }
    return target;
  }

  /** Returns javap's listing of a jar that {@link #extract} wrote. */
  static List<String> listing(Path api) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("-protected", "-constants"));
    try (JarFile jar = new JarFile(api.toFile())) {
      jar.stream()
          .map(entry -> "jar:" + api.toUri() + "!/" + entry.getName())
          .sorted()
          .forEach(arguments::add);
    }
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text);
    ToolProvider javap = ToolProvider.findFirst("javap").orElseThrow();
    assertThat(javap.run(out, out, arguments.toArray(String[]::new))).as("%s", text).isZero();
    return text.toString()
        .replaceAll("(io\\.github\\.gcphase|java\\.lang)\\.", "")
        .lines()
        .filter(line -> !line.startsWith("Compiled from"))
        .toList();
  }

  /** Returns each change that breaks code written or compiled against {@code released}. */
  static List<String> breaks(Path released, Path current) throws IOException {
    JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
    options.setAccessModifier(AccessModifier.PROTECTED);
    options.getIgnoreMissingClasses().setIgnoreAllMissingClasses(true);
    List<String> breaks = new ArrayList<>();
    for (JApiClass type :
        new JarArchiveComparator(options).compare(archive(released), archive(current))) {
      if (type.getChangeStatus() == JApiChangeStatus.NEW
          || !type.getAccessModifier().getValueOld().equals("PUBLIC")) {
        continue;
      }
      String name = type.getFullyQualifiedName();
      add(breaks, name, type);
      type.getSuperclass().getCompatibilityChanges().forEach(c -> add(breaks, name, c));
      type.getInterfaces().forEach(parent -> add(breaks, name, parent));
      // The records are results that applications only read, so they may gain components.
      if (!type.getSuperclass().getSuperclassOld().equals(Record.class.getName())) {
        type.getConstructors().forEach(constructor -> add(breaks, name + ".<init>", constructor));
      }
      type.getFields().forEach(field -> add(breaks, name + "." + field.getName(), field));
      for (JApiMethod method : type.getMethods()) {
        add(breaks, name + "." + method.getName(), method);
        method.getParameters().forEach(p -> add(breaks, name + "." + method.getName(), p));
        add(breaks, name + "." + method.getName(), method.getReturnType());
      }
    }
    // The compiler copies a constant into its callers, and japicmp does not compare the values.
    List<String> listing = listing(current);
    listing(released).stream()
        .filter(line -> line.contains(" = ") && !listing.contains(line))
        .forEach(line -> breaks.add(line.strip() + " CONSTANT_CHANGED"));
    return breaks;
  }

  private static void add(List<String> breaks, String name, JApiCompatibility element) {
    element.getCompatibilityChanges().forEach(change -> add(breaks, name, change));
  }

  private static void add(List<String> breaks, String name, JApiCompatibilityChange change) {
    boolean allowed =
        name.startsWith(MXBEAN)
            && change.getType() == JApiCompatibilityChangeType.METHOD_ADDED_TO_INTERFACE;
    if (!allowed && !(change.isBinaryCompatible() && change.isSourceCompatible())) {
      breaks.add(name + " " + change.getType());
    }
  }

  private static JApiCmpArchive archive(Path jar) {
    return new JApiCmpArchive(jar.toFile(), "0");
  }
}
