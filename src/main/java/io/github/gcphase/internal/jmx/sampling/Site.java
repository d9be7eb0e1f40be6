package io.github.gcphase.internal.jmx.sampling;

import io.github.gcphase.internal.core.text.Text;
import java.lang.constant.ClassDesc;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedStackTrace;
import org.jspecify.annotations.Nullable;

/**
 * The code that caused an event.
 *
 * @param place the first frame in the application, such as {@code Shop.export:3}, or empty
 * @param frames the stack down to a few frames into the application, in indented lines
 * @param own whether it is gcphase's code, or JFR's or the platform beans' with no application
 *     below it
 */
record Site(String place, String frames, boolean own) {
  private static final int LIBRARY_FRAMES = 12;
  private static final int APPLICATION_FRAMES = 3;

  private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun|com\\.sun)\\.");

  private static final Pattern JDK_OR_LIBRARY =
      Pattern.compile(
          JDK
              + "|(jakarta|kotlinx?|scala|groovy|clojure|akka|reactor|okhttp3|okio|ch\\.qos"
              + "|org\\.(apache|springframework|hibernate|eclipse|jboss|glassfish|slf4j|postgresql)"
              + "|com\\.(google|fasterxml|zaxxer|mysql|github\\.benmanes)"
              + "|io\\.(netty|grpc|micrometer|opentelemetry|undertow|vertx|quarkus))\\.");

  /** JMX keeps the last 1,000 GC notifications for its remote clients, which looks like a leak. */
  private static final Pattern JFR_OR_JMX =
      Pattern.compile("(jdk\\.jfr|(com\\.)?sun\\.management)\\.");

  /** The demo's workload is an application. */
  private static final Pattern OWN =
      Pattern.compile("io\\.github\\.gcphase\\.internal\\.(?!tools\\.demo\\.)");

  static Site of(@Nullable RecordedStackTrace stack) {
    List<String> frames =
        (stack == null ? List.<RecordedFrame>of() : stack.getFrames())
            .stream().filter(frame -> !frame.getMethod().isHidden()).map(Site::name).toList();
    if (frames.isEmpty()) {
      return new Site("", "    (no Java stack was recorded)\n", false);
    }
    // The application may itself be one of the libraries, such as Kafka.
    int first = firstOutside(JDK_OR_LIBRARY, frames, firstOutside(JDK, frames, 0));
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < Math.min(frames.size(), first + APPLICATION_FRAMES); i++) {
      if (i < LIBRARY_FRAMES || i >= first) {
        text.append("    at ").append(frames.get(i)).append('\n');
      } else if (i == LIBRARY_FRAMES) {
        text.append("    ...\n");
      }
    }
    String place = frames.get(first);
    boolean own =
        JDK.matcher(place).lookingAt()
            ? frames.stream().anyMatch(frame -> JFR_OR_JMX.matcher(frame).lookingAt())
            : OWN.matcher(place).lookingAt();
    return new Site(place, text.toString(), own);
  }

  static String typeName(@Nullable RecordedClass type) {
    return type == null ? "an unknown type" : typeName(type.getName());
  }

  /** The JVM names an array class by its descriptor, such as {@code [B}. */
  static String typeName(String name) {
    return Text.printable(
        name.startsWith("[") ? ClassDesc.ofDescriptor(name.replace('.', '/')).displayName() : name);
  }

  private static int firstOutside(Pattern packages, List<String> frames, int otherwise) {
    return IntStream.range(0, frames.size())
        .filter(i -> !packages.matcher(frames.get(i)).lookingAt())
        .findFirst()
        .orElse(otherwise);
  }

  private static String name(RecordedFrame frame) {
    return Text.printable(
        frame.getMethod().getType().getName()
            + "."
            + frame.getMethod().getName()
            + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : ""));
  }
}
