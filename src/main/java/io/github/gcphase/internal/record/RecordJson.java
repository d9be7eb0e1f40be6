package io.github.gcphase.internal.record;

import com.google.common.base.Throwables;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.stream.JsonWriter;
import io.github.gcphase.GcPhaseMXBean;
import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.TreeMap;

/**
 * One life of a JVM as JSON: {@code formatVersion}, {@code ending}, {@code life}, the bean's
 * attributes by name, {@code samples} and {@code timeline}. docs/after-a-crash.md is the contract.
 */
public final class RecordJson {
  /** Rises only when an older reader would misread a record. Added fields do not change it. */
  public static final int VERSION = 1;

  static final Gson GSON = new Gson();

  static final Map<String, Method> GETTERS = new TreeMap<>();

  static {
    for (Method method : GcPhaseMXBean.class.getMethods()) {
      String attribute = method.getName().replaceFirst("^(get|is)(?=[A-Z])", "");
      if (method.getParameterCount() == 0 && !attribute.equals(method.getName())) {
        GETTERS.put(attribute, method);
      }
    }
  }

  private RecordJson() {}

  /** Calls every getter, so the values are of one instant only if the bean does not change. */
  public static JsonObject of(GcPhaseMXBean bean, Ending ending) {
    JsonObject life = new JsonObject();
    life.addProperty("formatVersion", VERSION);
    life.add("ending", GSON.toJsonTree(ending));
    attributes(bean).asMap().forEach(life::add);
    life.add("timeline", GSON.toJsonTree(bean.timeline()));
    return life;
  }

  /** Only the attributes, by name. */
  public static JsonObject attributes(GcPhaseMXBean bean) {
    JsonObject values = new JsonObject();
    GETTERS.forEach((name, getter) -> values.add(name, GSON.toJsonTree(call(getter, bean))));
    return values;
  }

  private static Object call(Method getter, GcPhaseMXBean bean) {
    try {
      return getter.invoke(bean);
    } catch (InvocationTargetException e) {
      Throwables.throwIfUnchecked(e.getTargetException());
      throw new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Streams a record. */
  static void write(
      Ending ending, Life life, GcPhaseMXBean bean, Map<String, String> samples, Writer writer)
      throws IOException {
    JsonWriter out = new JsonWriter(writer);
    out.beginObject().name("formatVersion").value(VERSION).name("ending");
    out.jsonValue(
        RecordHeader.of(ending).substring(RecordHeader.BEFORE_ENDING.length())
            + (",\"phase\":" + GSON.toJson(ending.phase()))
            + (",\"cause\":" + GSON.toJson(ending.cause()))
            + (",\"pauseMillis\":" + ending.pauseMillis() + "}"));
    write(life, out.name("life"));
    for (Map.Entry<String, Method> getter : GETTERS.entrySet()) {
      write(call(getter.getValue(), bean), out.name(getter.getKey()));
    }
    write(samples, out.name("samples"));
    write(bean.timeline(), out.name("timeline"));
    out.endObject();
  }

  @SuppressWarnings("unchecked") // The adapter is that of the value's own class.
  private static <T> void write(T value, JsonWriter out) throws IOException {
    GSON.getAdapter((Class<T>) (value instanceof Map ? Map.class : value.getClass()))
        .write(out, value);
  }
}
