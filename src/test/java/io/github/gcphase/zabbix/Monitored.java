package io.github.gcphase.zabbix;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.annotations.SerializedName;
import io.github.gcphase.testing.Await;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A Zabbix host with the template, and what Zabbix knows of it. */
final class Monitored implements AutoCloseable {
  record Item(
      @SerializedName("key_") String key,
      String name,
      String error,
      long lastclock,
      String lastvalue) {}

  record Trigger(String description, int value, String error) {}

  private final Api api;
  private final String id;

  /** Adds a host that is polled each second. The macros' names go without their common prefix. */
  Monitored(Api api, int port, Map<String, String> macros) throws Exception {
    this.api = api;
    Map<String, String> all =
        new HashMap<>(Map.of("INTERVAL", "1s", "PHASE.INTERVAL", "2s", "PHASE.DISCOVERY", "3s"));
    all.putAll(macros);
    Map<String, ?> jmx =
        Map.of("type", 4, "main", 1, "useip", 1, "ip", "127.0.0.1", "dns", "", "port", "" + port);
    Map<String, ?> host =
        Map.of(
            "host", "jvm-" + port,
            "interfaces", List.of(jmx),
            "groups", named(api, "hostgroup", "groupid", "Linux servers"),
            "templates", named(api, "template", "templateid", "gcphase by JMX"),
            "macros", all.entrySet().stream().map(Monitored::macro).toList());
    id = api.call("host.create", host).getAsJsonObject().get("hostids").getAsString();
  }

  private static List<JsonObject> named(Api api, String object, String idField, String name)
      throws Exception {
    return api.get(
        object,
        JsonObject.class,
        Map.of("output", List.of(idField), "filter", Map.of("name", name)));
  }

  private static Map<String, String> macro(Map.Entry<String, String> macro) {
    return Map.of("macro", "{$GCPHASE." + macro.getKey() + "}", "value", macro.getValue());
  }

  /** Like {@link Await#untilAsserted}, at a pace that leaves the processor to the server. */
  static void eventually(Await.Assertions assertions) {
    Await.untilAsserted(
        () -> {
          try {
            assertions.run();
          } catch (AssertionError e) {
            Thread.sleep(400);
            throw e;
          }
        });
  }

  <T> List<T> get(String object, Class<T> type) throws Exception {
    // Every column of every item takes the front end several times as long.
    List<String> columns =
        type == Item.class
            ? List.of("key_", "name", "error", "lastclock", "lastvalue")
            : List.of("description", "value", "error");
    return api.get(object, type, Map.of("hostids", id, "output", columns));
  }

  /** The items by key. */
  Map<String, Item> items() throws Exception {
    return get("item", Item.class).stream().collect(toMap(Item::key, item -> item));
  }

  /** The keys of the discovered phases. */
  List<String> phases() throws Exception {
    return get("item", Item.class).stream()
        .map(Item::name)
        .filter(name -> name.matches("GC phase .*: Last time"))
        .map(name -> name.substring("GC phase ".length(), name.indexOf(':')))
        .toList();
  }

  /** The names of the triggers that are in the problem state. */
  List<String> problems() throws Exception {
    return get("trigger", Trigger.class).stream()
        .filter(trigger -> trigger.value() == 1)
        .map(Trigger::description)
        .toList();
  }

  /** The name of every problem that there has been, however short. */
  List<String> raised() throws Exception {
    return api.get("event", JsonObject.class, Map.of("hostids", id, "value", 1)).stream()
        .map(event -> event.get("name").getAsString())
        .toList();
  }

  /** Waits until a poll that began after this call has been stored and judged. */
  void awaitPoll() throws Exception {
    // Zabbix stamps a value when it arrives, so the first new one may have been read earlier.
    long after = System.currentTimeMillis() / 1000;
    for (int poll = 0; poll < 2; poll++) {
      long previous = after;
      eventually(() -> assertThat(lastPoll()).as("the last poll").isGreaterThan(previous));
      after = lastPoll();
    }
  }

  private long lastPoll() throws Exception {
    return api.get(
            "item", Item.class, Map.of("hostids", id, "filter", Map.of("key_", "gcphase[Status]")))
        .get(0)
        .lastclock();
  }

  /** Asserts that no item or discovery rule is unsupported, and that no trigger is unknown. */
  void assertSupported() throws Exception {
    assertThat(get("item", Item.class)).filteredOn(item -> !item.error().isEmpty()).isEmpty();
    assertThat(get("discoveryrule", Item.class)).extracting(Item::error).containsExactly("", "");
    assertThat(get("trigger", Trigger.class))
        .filteredOn(trigger -> !trigger.error().isEmpty())
        .isEmpty();
  }

  /** Stops the polls, so that they never reach whoever has the port next. */
  @Override
  public void close() throws IOException {
    try {
      api.call("host.update", Map.of("hostid", id, "status", 1));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
