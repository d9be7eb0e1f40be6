package io.github.gcphase.internal.record;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.gcphase.internal.tools.watch.Story;
import org.junit.jupiter.api.Test;

class RecordJsonTest {
  private final JsonObject json = RecordJson.attributes(new Story().young().bean());

  @Test
  void valuesKeepTheirTypes() {
    assertThat(json.toString())
        .contains(
            "\"State\":\"IDLE\"",
            "\"Paused\":false",
            "\"PauseCount\":1,",
            "\"LastPauseMillis\":10.0",
            "\"LastConcurrentMarkMillis\":-1.0");
    assertThat(json.keySet().stream().toList()).isSorted();
  }

  @Test
  void phasesAreAnObjectInTreeOrder() {
    JsonObject phases = json.getAsJsonObject("LastPhaseTimings");
    assertThat(phases.keySet())
        .containsExactly(
            "young",
            "young.prepare",
            "young.evacuate",
            "young.evacuate.roots",
            "young.evacuate.object_copy");
    assertThat(phases.get("young.evacuate.object_copy"))
        .isEqualTo(
            JsonParser.parseString(
                """
                {"key": "young.evacuate.object_copy", "order": 4, "name": "Object Copy",
                 "abbreviation": "OC", "type": "PAUSE", "level": 2, "count": 1, "millis": 6.0,
                 "workers": -1, "workerMinMillis": -1, "workerAvgMillis": -1, "workerMaxMillis": -1}
                """));
  }
}
