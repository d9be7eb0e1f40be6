package io.github.gcphase.internal.tools.client;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.record.RecordFields;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/**
 * Makes a bean of attribute values in JSON, as a record holds them and a {@link Connection} reads
 * them. An attribute, or an item of one, that an older release did not have is unknown: -1 or
 * empty. The JDK's own MXBean proxy would refuse such values.
 */
public final class JsonBean {
  private static final Gson GSON = new Gson();

  private JsonBean() {}

  /** Returns the bean of a record. Its only operation is {@code timeline()}. */
  public static GcPhaseMXBean of(JsonObject record) {
    return of(
        record,
        (proxy, operation, arguments) -> {
          if (!record.has(operation.getName())) {
            throw new UnsupportedOperationException("a record has no " + operation.getName());
          }
          return decode(record.get(operation.getName()), operation.getGenericReturnType());
        });
  }

  static GcPhaseMXBean of(JsonObject attributes, InvocationHandler operations) {
    return (GcPhaseMXBean)
        Proxy.newProxyInstance(
            JsonBean.class.getClassLoader(),
            new Class<?>[] {GcPhaseMXBean.class},
            (proxy, method, arguments) -> {
              if (method.getDeclaringClass() == Object.class) {
                return method.getName().equals("equals")
                    ? proxy == arguments[0]
                    : method.invoke(attributes, arguments);
              }
              String name = attributeName(method);
              return name == null
                  ? operations.invoke(proxy, method, arguments)
                  : decode(attributes.get(name), method.getGenericReturnType());
            });
  }

  /** Converts a value to a type of the bean's interface. */
  @SuppressWarnings("TypeParameterUnusedInFormals") // As in Gson, a Type cannot carry T.
  public static <T> T decode(@Nullable JsonElement value, Type type) {
    return GSON.fromJson(RecordFields.completed(value, type), type);
  }

  private static @Nullable String attributeName(Method method) {
    String name = method.getName().replaceFirst("^(get|is)(?=[A-Z])", "");
    return name.equals(method.getName()) ? null : name;
  }
}
