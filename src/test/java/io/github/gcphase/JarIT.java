package io.github.gcphase;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Workload;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar by itself. */
class JarIT {
  private static final Pattern GUAVA =
      Pattern.compile("io/github/gcphase/shaded/google/common/[a-z/]+/[A-Z][\\w$]*");

  @TempDir Path dir;

  @Test
  void bringsNoClassThatAHostCouldAlsoHave() throws IOException {
    try (JarFile jar = new JarFile(Child.JAR)) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .isNotEmpty()
          .allMatch(name -> name.startsWith("io/github/gcphase/"));
    }
  }

  @Test
  void hasEveryGuavaClassThatOurCodeAndJmxutilsName() throws Exception {
    Set<String> named = new TreeSet<>();
    try (JarFile jar = new JarFile(Child.JAR)) {
      for (JarEntry entry :
          jar.stream().filter(e -> !e.getName().contains("shaded/google")).toList()) {
        GUAVA
            .matcher(new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1))
            .results()
            .forEach(name -> named.add(name.group().replace('/', '.')));
      }
    }
    assertThat(named).isNotEmpty();
    try (URLClassLoader loader =
        new URLClassLoader(
            new URL[] {Path.of(Child.JAR).toUri().toURL()}, ClassLoader.getPlatformClassLoader())) {
      for (String name : named) {
        assertThat(Class.forName(name, true, loader).getClassLoader()).isSameAs(loader);
      }
    }
  }

  @Test
  void worksWhenCopiedElsewhere() throws Exception {
    Path copy = Files.copy(Path.of(Child.JAR), dir.resolve("my monitor.jar"));
    try (Host host =
        Host.start(
            Host.command(Jdk.current(), List.of("-javaagent:" + copy), Workload.class)
                .directory(dir.toFile()))) {
      GcPhaseMXBean bean = host.bean();
      host.run("gc");
      assertThat(bean.getStatus()).isEqualTo("OK: notifications and the GC log");
      assertThat(bean.getFullCollectionCount()).isOne();
    }
  }
}
