package io.github.gcphase.internal.record;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.github.gcphase.Detail;
import io.github.gcphase.GcState;
import io.github.gcphase.Timeline;
import io.github.gcphase.internal.core.engine.Status;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks a stored record against today's types, and adds the fields that its writer did not have
 * yet, as unknown. A record that lacks a field of the first release is damaged.
 */
public final class RecordFields {
  /** The fields of the first release, by type. This never changes. */
  private static final Map<String, String> REQUIRED =
      Map.of(
          "Ending",
          "kind epochMillis phase cause pauseMillis",
          "Finding",
          "rank code severity summary advice sinceMillis untilMillis",
          "Timeline",
          "jvm startEpochMillis startUptimeMillis endMillis buckets restarts longestCollections"
              + " findings pausePhases concurrentPhases pauseCauses pauseDistribution",
          "TimelineJvm",
          "pid version maxHeapBytes regionBytes cpus memoryBytes flags",
          "TimelineBuckets",
          "endMillis collections fullCollections pauses pauseMillis longestPauseMillis"
              + " longestPauseEndMillis longestYoungPauseMillis longestMixedPauseMillis"
              + " longestFullPauseMillis longestOtherPauseMillis stallMillis heapBeforeBytes"
              + " heapAfterBytes liveSetBytes committedBytes allocatedBytes promotedBytes"
              + " humongousObjects humongousRegionsBefore humongousRegionsAfter humongousReclaimed",
          "TimelineRestart",
          "atMillis epochMillis",
          "TimelineTotal",
          "key name count millis longestMillis",
          "TimelineDistribution",
          "p50Millis p90Millis p99Millis p999Millis belowMillis pauses pauseMillis",
          "CollectionSummary",
          "sequence gcId kind cause endEpochMillis endMillis durationMillis pauseCount pauseMillis"
              + " longestPauseMillis heapBeforeBytes heapAfterBytes humongousTotal"
              + " humongousCandidates humongousReclaimed humongousRegionsBefore"
              + " humongousRegionsAfter phases",
          "PhaseTiming",
          "key order name abbreviation type level count millis workers workerMinMillis"
              + " workerAvgMillis workerMaxMillis");

  private static final Set<String> REQUIRED_ATTRIBUTES = Set.of("PauseCount", "Status");

  private static final RecordFields STRICT = new RecordFields(true);

  private final boolean strict;

  private RecordFields(boolean strict) {
    this.strict = strict;
  }

  /** Returns a copy with all that it lacks as unknown, where Gson would put in 0 and null. */
  public static JsonElement completed(@Nullable JsonElement value, Type type) {
    return new RecordFields(false).value(value == null ? null : value.deepCopy(), type);
  }

  /** Throws a {@link RuntimeException} if the record is damaged. */
  static void complete(JsonObject life) {
    if (life.has("life") && !life.has("Status") && !life.has("timeline")) {
      completeFirst(life);
    }
    JsonObject buckets = life.getAsJsonObject("timeline").getAsJsonObject("buckets");
    Set<String> storedColumns = Set.copyOf(buckets.keySet());
    STRICT.field(life, "ending", Ending.class, true);

    STRICT.field(life, "timeline", Timeline.class, true);
    RecordJson.GETTERS.forEach(
        (name, getter) ->
            STRICT.field(
                life, name, getter.getGenericReturnType(), REQUIRED_ATTRIBUTES.contains(name)));
    int rows = buckets.getAsJsonArray("endMillis").size();
    for (String name : buckets.keySet()) {
      JsonArray column = buckets.getAsJsonArray(name);
      while (!storedColumns.contains(name) && column.size() < rows) {
        column.add(-1);
      }
      checkArgument(column.size() == rows);
    }
  }

  /** A life's first record has no figures. */
  private static void completeFirst(JsonObject record) {
    Life life = RecordJson.GSON.fromJson(record.get("life"), Life.class);
    long end = record.getAsJsonObject("ending").get("epochMillis").getAsLong();
    JsonObject timeline = STRICT.value(null, Timeline.class).getAsJsonObject();
    timeline.getAsJsonObject("jvm").addProperty("pid", life.pid());
    timeline.addProperty("startEpochMillis", life.startEpochMillis());
    timeline.addProperty("endMillis", Math.max(0, end - life.startEpochMillis()));
    record.add("timeline", timeline);
    record.addProperty("Status", Status.degraded("monitoring had not begun").text());
    record.addProperty("PauseCount", -1);
    record.addProperty("State", GcState.IDLE.name());
    record.addProperty("Detail", Detail.OFF.name());
  }

  private void field(JsonObject holder, String name, Type type, boolean required) {
    checkArgument(holder.has(name) || !required || !strict);
    holder.add(name, value(holder.get(name), type));
  }

  /** Returns the stored value, completed, or the unknown value of its type if there is none. */
  private JsonElement value(@Nullable JsonElement stored, Type type) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      return generic.getRawType() == Map.class
          ? table(stored, arguments[1])
          : items(stored, arguments[0]);
    }
    Class<?> plain = (Class<?>) type;
    if (plain.isArray()) {
      return items(stored, plain.componentType());
    }
    if (plain.isRecord()) {
      JsonObject fields = stored == null ? new JsonObject() : stored.getAsJsonObject();
      List<String> required = List.of(REQUIRED.getOrDefault(plain.getSimpleName(), "").split(" "));
      for (RecordComponent part : plain.getRecordComponents()) {
        String name = part.getName();
        field(fields, name, part.getGenericType(), stored != null && required.contains(name));
      }
      return fields;
    }
    if (stored != null) {
      checkArgument(
          !strict || RecordJson.GSON.fromJson(stored.getAsJsonPrimitive(), plain) != null);
      return stored;
    }
    if (plain == boolean.class) {
      return new JsonPrimitive(false);
    }
    return plain.isPrimitive() ? new JsonPrimitive(-1) : new JsonPrimitive("");
  }

  private JsonArray items(@Nullable JsonElement stored, Type itemType) {
    JsonArray items = stored == null ? new JsonArray() : stored.getAsJsonArray();
    items.forEach(item -> value(item, itemType));
    return items;
  }

  private JsonObject table(@Nullable JsonElement stored, Type rowType) {
    JsonObject rows = stored == null ? new JsonObject() : stored.getAsJsonObject();
    rows.asMap().values().forEach(row -> value(row, rowType));
    return rows;
  }
}
