package io.github.gcphase.zabbix;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import io.github.gcphase.testing.Await;
import io.github.gcphase.testing.Jdk;
import io.github.gcphase.testing.Setup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The template in a real Zabbix server, which polls through the real Java gateway. */
@Tag("clients")
class ZabbixIT {
  /** A case spends most of its time waiting for polls, so all run at once. */
  private static final ExecutorService CASES = Executors.newCachedThreadPool();

  private static Stack stack;
  private static Api api;

  @BeforeAll
  static void start(@TempDir Path dir) throws Exception {
    stack = new Stack(dir);
    api = new Api(stack.start());
    api.importTemplate();
  }

  @AfterAll
  static void stop() throws Exception {
    CASES.shutdown();
    stack.close();
  }

  @Test
  void aSecondImportKeepsTheGraphsAndTheDashboard() throws Exception {
    api.importTemplate();
    assertThat(api.get("graph", JsonObject.class, Map.of("templated", true))).hasSize(6);
    assertThat(api.get("templatedashboard", JsonObject.class, Map.of("selectPages", "extend")))
        .singleElement()
        .satisfies(dashboard -> assertThat(dashboard.getAsJsonArray("pages")).hasSize(2));
  }

  @TestFactory
  List<DynamicTest> monitors() {
    JvmCases jvms = new JvmCases(api);
    TriggerCases triggers = new TriggerCases(api);
    List<DynamicTest> cases = new ArrayList<>();
    cases.add(begin("G1", jvms::followsG1FromBeforeItsFirstCollectionToARestart));
    cases.add(begin("counter triggers", triggers::countersRaiseProblemsOnlyForNewEvents));
    cases.add(begin("other triggers", triggers::theOtherTriggersFirePastTheirLimitsAndRecover));
    cases.add(begin("findings", triggers::byDefaultFindingsPageAndCheapEventsDoNot));
    cases.add(begin("no data", triggers::aRefusedLoginEndsInNoData));
    cases.add(begin("serve", jvms::collectsThroughServeWithDeeperDiscovery));
    for (Setup setup : Setup.all()) {
      if (setup.jdk().equals(Jdk.current())
          && setup.flags().size() == 1
          && !setup.collector().equals("G1")) {
        cases.add(begin(setup.collector(), () -> jvms.collectsEveryItem(setup)));
      }
    }
    return cases;
  }

  private static DynamicTest begin(String name, Await.Assertions body) {
    Future<?> result =
        CASES.submit(
            () -> {
              body.run();
              return null;
            });
    return DynamicTest.dynamicTest(name, result::get);
  }
}
