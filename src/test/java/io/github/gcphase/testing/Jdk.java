package io.github.gcphase.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JDK to start children with. */
public record Jdk(Path home, int version) {
  private static final Pattern VERSION = Pattern.compile("version \"(?:1\\.)?(\\d+)");

  /** Finding them starts each one. */
  private static final Supplier<List<Jdk>> ALL = Suppliers.memoize(Jdk::find);

  public static Jdk current() {
    return new Jdk(Path.of(System.getProperty("java.home")), Runtime.version().feature());
  }

  /**
   * The current JDK and those in {@code -Dgcphase.jdks}. One that is named but missing is a
   * failure.
   */
  public static List<Jdk> all() {
    return ALL.get();
  }

  private static List<Jdk> find() {
    Map<Integer, Jdk> jdks = new TreeMap<>();
    jdks.put(current().version, current());
    for (String home :
        Splitter.on(',').omitEmptyStrings().split(System.getProperty("gcphase.jdks", ""))) {
      Jdk jdk = at(Path.of(home));
      jdks.putIfAbsent(jdk.version, jdk);
    }
    return List.copyOf(jdks.values());
  }

  /** The JDKs that can load the jar. */
  public static List<Jdk> hosts() {
    return all().stream().filter(jdk -> jdk.version >= 17).toList();
  }

  /** Whether it is the first or the last of {@link #hosts}, for tests too slow to run on all. */
  public boolean isOldestOrNewest() {
    List<Jdk> hosts = hosts();
    return equals(hosts.get(0)) || equals(hosts.get(hosts.size() - 1));
  }

  private static Jdk at(Path home) {
    try (Child java = Child.start(List.of(home.resolve("bin/java").toString(), "-version"))) {
      java.awaitExit();
      Matcher version = VERSION.matcher(java.err());
      assertThat(version.find()).as("a version from %s", home).isTrue();
      return new Jdk(home, Integer.parseInt(version.group(1)));
    } catch (IOException e) {
      throw new UncheckedIOException("no JDK at " + home, e);
    }
  }

  public String tool(String name) {
    return home.resolve("bin").resolve(name).toString();
  }

  @Override
  public String toString() {
    return "JDK " + version;
  }
}
