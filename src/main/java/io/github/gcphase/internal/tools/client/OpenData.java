package io.github.gcphase.internal.tools.client;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.Comparator;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.jspecify.annotations.Nullable;

/** Converts what JMX returns for the bean to the JSON that a record holds. */
final class OpenData {
  private static final Gson GSON = new Gson();

  private OpenData() {}

  static JsonElement toJson(@Nullable Object open) {
    JsonObject json = new JsonObject();
    if (open instanceof TabularData table) {
      table.values().stream()
          .map(CompositeData.class::cast)
          .sorted(Comparator.comparingInt(row -> position((CompositeData) row.get("value"))))
          .forEach(row -> json.add((String) row.get("key"), toJson(row.get("value"))));
    } else if (open instanceof CompositeData items) {
      items.getCompositeType().keySet().forEach(key -> json.add(key, toJson(items.get(key))));
    } else if (open instanceof CompositeData[] rows) {
      JsonArray list = new JsonArray();
      Arrays.stream(rows).map(OpenData::toJson).forEach(list::add);
      return list;
    } else {
      return GSON.toJsonTree(open);
    }
    return json;
  }

  /** A table has no order of its own. Phases carry theirs as order, and findings as rank. */
  private static int position(CompositeData row) {
    return (Integer) row.get(row.containsKey("rank") ? "rank" : "order");
  }
}
