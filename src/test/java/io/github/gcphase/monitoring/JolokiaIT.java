package io.github.gcphase.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.internal.record.RecordJson;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Child;
import io.github.gcphase.testing.Host;
import io.github.gcphase.testing.Witness;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("clients")
class JolokiaIT {
  @TempDir Path dir;

  @ParameterizedTest
  @EnumSource
  void readsTheWholeBean(Route route) throws Exception {
    int port = Child.freePort();
    String jolokia =
        "-javaagent:"
            + Child.tool("jolokia-agent-jvm.jar")
            + ("=host=127.0.0.1,discoveryEnabled=false,port=" + port);
    try (Subject jvm = new Subject(route, dir, jolokia)) {
      JsonObject request = new JsonObject();
      request.addProperty("type", "read");
      request.addProperty("mbean", GcPhaseMXBean.OBJECT_NAME);
      if (route == Route.SERVE) {
        // Its beans are not in the platform's server, so Jolokia must act as a proxy.
        JsonObject target = new JsonObject();
        target.addProperty("url", Host.url(jvm.port()));
        request.add("target", target);
      }
      assertThat(read(port, request, jvm).get("LastPauseMillis").getAsDouble()).isEqualTo(-1);

      jvm.run("gc", "young 1");
      JsonObject bean = read(port, request, jvm);
      assertThat(bean.get("TotalPauseMillis").getAsDouble())
          .isCloseTo(Witness.total(jvm.pauses()), within(0.01));
      JsonObject young = bean.getAsJsonObject("LastPhaseTimings").getAsJsonObject("young");
      assertThat(young.get("millis").getAsDouble())
          .isCloseTo(jvm.pauses().get(1).millis(), within(0.002));
    }
  }

  /** Reads, and asserts that the answer has all that JMX itself gives. */
  private static JsonObject read(int port, JsonObject request, Subject jvm) {
    AtomicReference<JsonObject> bean = new AtomicReference<>();
    // An idle JVM has safepoints too, and one between the two reads changes the figures.
    Await.untilAsserted(() -> bean.set(readOnce(port, request, jvm)));
    return bean.get();
  }

  private static JsonObject readOnce(int port, JsonObject request, Subject jvm) throws Exception {
    String body = Http.post(port, "/jolokia/", request.toString());
    JsonObject answer = JsonParser.parseString(body).getAsJsonObject();
    assertThat(answer.get("status").getAsInt()).as(body).isEqualTo(200);
    JsonObject bean = answer.getAsJsonObject("value");
    JsonObject expected = RecordJson.attributes(jvm.bean());
    for (String moving : List.of("RecentPausePercent", "RecentTimeToSafepointMaxMillis")) {
      assertThat(bean.remove(moving).getAsDouble()).isNotNegative();
      expected.remove(moving);
    }
    assertThat(bean).isEqualTo(expected);
    return bean;
  }
}
