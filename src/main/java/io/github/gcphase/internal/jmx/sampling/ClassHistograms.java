package io.github.gcphase.internal.jmx.sampling;

import io.github.gcphase.internal.core.text.Text;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compares each class histogram with the one before, for a JVM whose JFR gives no leak samples. */
final class ClassHistograms {
  /** The rank, the instances, the bytes and the class. The largest come first. */
  private static final Pattern ROW = Pattern.compile("(?m)^ *\\d+: +(\\d+) +(\\d+) +(\\S+)");

  private static final int KEPT_CLASSES = 1000;
  private static final int SHOWN_CLASSES = 10;

  /** A change below this share of the live set is normal. */
  private static final double LEAST_GROWTH = 0.001;

  private record Size(long objects, long bytes) {
    Size plus(Size other) {
      return new Size(objects + other.objects, bytes + other.bytes);
    }

    Size minus(Size other) {
      return new Size(objects - other.objects, bytes - other.bytes);
    }
  }

  private record Histogram(long nanoTime, Map<String, Size> classes, long bytes) {}

  private final SampledJvm jvm;
  private @Nullable Histogram previous;

  ClassHistograms(SampledJvm jvm) {
    this.jvm = jvm;
  }

  synchronized String compare() throws IOException {
    jvm.requireHeapNotFull();
    long start = System.nanoTime();
    Histogram before = previous;
    Histogram now = parse(jvm.runOwn("GC.class_histogram"));
    previous = now;
    String took = "This class histogram took " + Text.brief((now.nanoTime() - start) / 1e6) + ".";
    if (before == null) {
      return took + " It counts " + Text.bytes(now.bytes()) + ". The next is compared with it.\n";
    }
    Map<String, Size> growth = new HashMap<>(now.classes());
    growth.replaceAll(
        (name, size) -> size.minus(before.classes().getOrDefault(name, new Size(0, 0))));
    List<String> grown =
        growth.entrySet().stream()
            .filter(entry -> entry.getValue().bytes() >= LEAST_GROWTH * now.bytes())
            .sorted((a, b) -> Long.compare(b.getValue().bytes(), a.getValue().bytes()))
            .limit(SHOWN_CLASSES)
            .map(
                entry ->
                    Text.format(
                        "%+,14d bytes %+,12d objects  %s\n",
                        entry.getValue().bytes(),
                        entry.getValue().objects(),
                        Site.typeName(entry.getKey())))
            .toList();
    return Text.format(
        "Live objects went from %s to %s in %s. %s\n%s",
        Text.bytes(before.bytes()),
        Text.bytes(now.bytes()),
        Text.brief((now.nanoTime() - before.nanoTime()) / 1e6),
        took,
        grown.isEmpty()
            ? "No class grew by a thousandth of that.\n"
            : "The classes that grew most:\n" + String.join("", grown));
  }

  private static Histogram parse(String text) throws IOException {
    Map<String, Size> classes = new HashMap<>();
    long bytes = 0;
    for (Matcher row = ROW.matcher(text); row.find(); ) {
      Size size = new Size(Long.parseLong(row.group(1)), Long.parseLong(row.group(2)));
      bytes += size.bytes();
      // A class has a row for each loader that defines it.
      if (classes.size() < KEPT_CLASSES || classes.containsKey(row.group(3))) {
        classes.merge(row.group(3), size, Size::plus);
      }
    }
    if (classes.isEmpty()) {
      throw new IOException("the JVM gave no class histogram: " + text.strip());
    }
    return new Histogram(System.nanoTime(), classes, bytes);
  }
}
