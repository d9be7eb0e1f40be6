package io.github.gcphase.internal.jmx.sampling;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.jmx.sampling.OldObject.Link;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds the field that holds a group of objects. Their paths to a root meet in the collection in
 * which they accumulate, and the holder is the first field above that collection.
 */
final class Holders {
  /** Fewer paths can meet in one leaked object, such as a session with several attributes. */
  private static final int MEETING_PATHS = 3;

  private static final int SHOWN_LINKS = 8;

  private static final Pattern COLLECTION =
      Pattern.compile(
          ".*\\[]|java\\.util\\.(?!.*Executor$).*|java\\.lang\\.ThreadLocal.*|(scala|kotlin|it\\.unimi"
              + "|com\\.google\\.common|com\\.github\\.benmanes|org\\.apache\\.commons)\\..*");

  private final Multiset<Long> pathsThrough = HashMultiset.create();

  Holders(List<OldObject> objects) {
    objects.forEach(object -> object.path().forEach(link -> pathsThrough.add(link.address())));
  }

  /** Returns a field such as {@code static Shop.CARTS}, or empty text without a path. */
  String holder(OldObject object) {
    return object.path().isEmpty() ? "" : object.path().get(index(object)).name();
  }

  /** Returns the fields from a root down to the holder. A static field counts as a root. */
  String path(OldObject object) {
    Deque<String> names = new ArrayDeque<>();
    for (Link link : object.path().subList(index(object), object.path().size())) {
      if (names.size() < SHOWN_LINKS) {
        names.addFirst(link.name());
      } else if (names.size() == SHOWN_LINKS) {
        names.addFirst("...");
      }
      if (link.isStatic()) {
        return (names.size() > SHOWN_LINKS ? link.name() + " -> " : "")
            + String.join(" -> ", names);
      }
    }
    // JDK 8 and 11 cannot name some roots.
    String root = object.root().contains("<unknown>") ? "" : object.root();
    return "GC root" + Text.bracketed(root) + " -> " + String.join(" -> ", names);
  }

  private int index(OldObject object) {
    List<Link> path = object.path();
    boolean met = false;
    for (int i = 0; i < path.size() - 1; i++) {
      Link link = path.get(i);
      // Each thread has its own map of thread locals, so their paths need not meet.
      met |=
          pathsThrough.count(link.address()) >= MEETING_PATHS
              || link.field().equals("threadLocals");
      // The nodes of an application's own list or tree are a collection too.
      boolean node = link.type().equals(i == 0 ? object.type() : path.get(i - 1).type());
      if (met && !node && !COLLECTION.matcher(link.type()).matches()) {
        return i;
      }
    }
    return path.size() - 1;
  }
}
