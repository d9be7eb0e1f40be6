package io.github.gcphase.internal.jmx.sampling;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.github.gcphase.internal.core.text.Text;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The surviving samples of one site or one holder.
 *
 * @param objects oldest first
 * @param confirmed false if they may be garbage that waits for a collection, or softly referenced
 */
record LeakSuspect(List<OldObject> objects, Ages ages, boolean confirmed) {
  /** Returns the type, the site and the holder. */
  String line() {
    String place = commonest(older(), OldObject::place);
    String holder = holder();
    return commonest(older(), OldObject::type)
        + (place.isEmpty() ? "" : " from " + place)
        + (holder.isEmpty() ? "" : ", held by " + holder)
        + (confirmed ? "" : " (not confirmed)");
  }

  /** Returns the line, and below it the ages at this time, the stack and the path. */
  String text(long now) {
    Holders holders = new Holders(objects);
    String holder = holder();
    return line()
        + Text.format(
            "\n    %d samples, %s to %s old: %d, %d and %d from the first, middle and last third\n",
            objects.size(),
            Text.brief((double) (now - objects.get(objects.size() - 1).allocated())),
            Text.brief((double) (now - objects.get(0).allocated())),
            ages.first(),
            ages.middle(),
            ages.last())
        + commonest(older(), object -> object.site().frames())
        + objects.stream()
            .filter(object -> !holder.isEmpty() && holders.holder(object).equals(holder))
            .map(object -> "    path: " + holders.path(object) + "\n")
            .findFirst()
            .orElse("");
  }

  private String holder() {
    return commonest(older(), new Holders(objects)::holder);
  }

  /** The newest may be in normal use, with another caller and holder. */
  private List<OldObject> older() {
    return objects.subList(0, ages.evidence());
  }

  /** Returns the commonest value that is not empty, if there is one. */
  private static String commonest(List<OldObject> objects, Function<OldObject, String> value) {
    Map<String, Long> counts =
        objects.stream().collect(groupingBy(value, LinkedHashMap::new, counting()));
    counts.put("", 0L);
    return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
  }
}
