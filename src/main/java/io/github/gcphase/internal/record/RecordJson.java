package io.github.gcphase.internal.record;

import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import com.google.gson.Gson;
import com.google.gson.JsonIOException;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonWriter;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.Timeline;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.TreeMap;

/**
 * One life of a JVM as JSON: {@code formatVersion}, {@code ending}, the bean's attributes by name,
 * and {@code timeline}. docs/record.md is the contract.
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
    StringWriter text = new StringWriter();
    try {
      write(bean, ending, text);
    } catch (IOException e) {
      // A remote bean's connection failed.
      throw new UncheckedIOException(e);
    }
    return JsonParser.parseString(text.toString()).getAsJsonObject();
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

  /** Streams the object, and flushes the writer. */
  public static void write(GcPhaseMXBean bean, Ending ending, Writer writer) throws IOException {
    JsonWriter out = new JsonWriter(writer);
    out.beginObject().name("formatVersion").value(VERSION).name("ending").beginObject();
    out.name("kind")
        .jsonValue(Strings.padEnd("\"" + ending.kind() + "\"", RecordHeader.KIND_WIDTH, ' '));
    out.name("epochMillis")
        .jsonValue(
            Strings.padStart(Long.toString(ending.epochMillis()), RecordHeader.TIME_WIDTH, ' '));
    out.name("phase").value(ending.phase()).name("cause").value(ending.cause());
    out.name("pauseMillis").value(ending.pauseMillis()).endObject();
    try {
      for (Map.Entry<String, Method> getter : GETTERS.entrySet()) {
        Method method = getter.getValue();
        GSON.toJson(method.invoke(bean), method.getGenericReturnType(), out.name(getter.getKey()));
      }
      GSON.toJson(bean.timeline(), Timeline.class, out.name("timeline"));
    } catch (JsonIOException | InvocationTargetException e) {
      throw new IOException(Throwables.getRootCause(e).getMessage(), e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    out.endObject().flush();
  }
}
