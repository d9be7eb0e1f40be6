package io.github.gcphase.internal.jmx.sampling;

import io.github.gcphase.internal.core.text.Text;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedObject;
import org.jspecify.annotations.Nullable;

/**
 * An object that JFR sampled and no collection has freed. Of JFR's descriptions, which can tell an
 * object's contents, only class names are kept.
 *
 * @param allocated when, in milliseconds since the epoch
 * @param path the objects that lead to it, nearest first; empty if JFR found or sought none
 * @param root the kind of GC root at the end of the path, or empty
 */
record OldObject(long allocated, String type, Site site, List<Link> path, String root) {
  static final String EVENT = "jdk.OldObjectSample";

  private static final String STATIC = "static ";
  private static final String CLASS_NAME = "Class Name: ";

  /** JFR itself shortens a path to 100 objects at each end. */
  private static final int MAX_LINKS = 256;

  /**
   * An object on a path.
   *
   * @param type its class, or for a static field "static" and the field's class
   * @param field the field that leads on, or empty in an array
   */
  record Link(long address, String type, String field) {
    boolean isStatic() {
      return type.startsWith(STATIC);
    }

    String name() {
      return field.isEmpty() ? type : type + "." + field;
    }
  }

  static OldObject of(RecordedEvent event) {
    RecordedObject object = event.getValue("object");
    RecordedObject root = event.getValue("root");
    List<Link> path = new ArrayList<>();
    RecordedObject reference = object == null ? null : object.getValue("referrer");
    while (reference != null && path.size() < MAX_LINKS) {
      RecordedObject referrer = reference.getValue("object");
      RecordedObject field = reference.getValue("field");
      if (referrer == null) {
        break;
      }
      String type = type(referrer);
      path.add(new Link(referrer.getLong("address"), type, fieldName(field, type)));
      reference = referrer.getValue("referrer");
    }
    return new OldObject(
        event.getInstant("allocationTime").toEpochMilli(),
        Site.typeName(object == null ? null : object.getClass("type")),
        Site.of(event.getStackTrace()),
        path,
        root == null
            ? ""
            : Text.printable(root.getString("system") + ", " + root.getString("type")));
  }

  String place() {
    return site.place();
  }

  boolean isReachable() {
    return !path.isEmpty() || !root.isEmpty();
  }

  /** JDK 17 finds a field by its offset alone, which a static and an instance field can share. */
  private static String fieldName(@Nullable RecordedObject field, String type) {
    String name = field == null ? null : field.getString("name");
    if (field == null || name == null) {
      return "";
    }
    boolean fits = Modifier.isStatic(field.getInt("modifiers")) == type.startsWith(STATIC);
    return fits ? Text.printable(name) : "<unknown>";
  }

  private static String type(RecordedObject referrer) {
    String description = referrer.getString("description");
    return description != null && description.startsWith(CLASS_NAME)
        ? STATIC + Text.printable(description.substring(CLASS_NAME.length()))
        : Site.typeName(referrer.getClass("type"));
  }
}
