package io.github.gcphase.zabbix;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A session with the front end's JSON-RPC API. */
final class Api {
  private static final Gson GSON = new Gson();

  private final HttpClient http =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();
  private final URI address;
  private final Map<String, Object> envelope = new HashMap<>(Map.of("jsonrpc", "2.0", "id", 1));

  /** Logs in as the user that a new database has. */
  Api(URI frontEnd) throws IOException, InterruptedException {
    address = frontEnd.resolve("api_jsonrpc.php");
    envelope.put("auth", call("user.login", Map.of("username", "Admin", "password", "zabbix")));
  }

  void importTemplate() throws IOException, InterruptedException {
    Map<String, Object> rules = new HashMap<>();
    for (String part :
        List.of(
            "groups",
            "templates",
            "valueMaps",
            "items",
            "discoveryRules",
            "triggers",
            "graphs",
            "templateDashboards")) {
      rules.put(part, Map.of("createMissing", true, "updateExisting", true));
    }
    String source = Files.readString(Path.of("config/zabbix/gcphase.yaml"));
    call("configuration.import", Map.of("format", "yaml", "rules", rules, "source", source));
  }

  <T> List<T> get(String object, Class<T> type, Map<String, ?> parameters)
      throws IOException, InterruptedException {
    return call(object + ".get", parameters).getAsJsonArray().asList().stream()
        .map(row -> GSON.fromJson(row, type))
        .toList();
  }

  @CanIgnoreReturnValue
  JsonElement call(String method, Map<String, ?> parameters)
      throws IOException, InterruptedException {
    Map<String, Object> body = new HashMap<>(envelope);
    body.put("method", method);
    body.put("params", parameters);
    HttpRequest request =
        HttpRequest.newBuilder(address)
            .timeout(Duration.ofMinutes(2))
            .header("Content-Type", "application/json-rpc")
            .POST(HttpRequest.BodyPublishers.ofString(GSON.toJson(body)))
            .build();
    String text = http.send(request, HttpResponse.BodyHandlers.ofString()).body();
    assertThat(text).as("the answer to %s", method).startsWith("{");
    JsonObject answer = JsonParser.parseString(text).getAsJsonObject();
    assertThat(answer.get("error")).as("the error of %s", method).isNull();
    return answer.get("result");
  }
}
