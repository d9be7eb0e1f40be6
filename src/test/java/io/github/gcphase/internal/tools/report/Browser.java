package io.github.gcphase.internal.tools.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Headless Chromium with one tab, driven by the DevTools protocol over a pipe. */
public final class Browser implements AutoCloseable {
  private static final Gson GSON = new Gson();

  private final Process process;
  private final Scanner messages;
  private final List<String> errors = new ArrayList<>();
  private final List<String> requests = new ArrayList<>();
  private String session;
  private int lastId;
  private boolean loaded;

  /** Starts the {@code chromium} on the PATH, with its profile in this folder. */
  public Browser(Path profile) throws IOException {
    String flags =
        "--headless --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run"
            + " --disable-background-networking --disable-component-update --disable-sync"
            + " --disable-dev-shm-usage --hide-scrollbars '--host-resolver-rules=MAP * ~NOTFOUND'"
            + (System.getProperty("user.name").equals("root") ? " --no-sandbox" : "");
    // Chromium reads commands from descriptor 3 and answers on 4.
    String command = "exec chromium " + flags + " --user-data-dir=\"$0\" 3<&0 4>&1 >/dev/null 2>&1";
    process = new ProcessBuilder("sh", "-c", command, profile.toString()).start();
    // A browser that hangs must end the test, whose reads have no timeout.
    var unused =
        CompletableFuture.runAsync(
            this::kill, CompletableFuture.delayedExecutor(5, TimeUnit.MINUTES));
    messages = new Scanner(process.getInputStream(), UTF_8).useDelimiter("\0");
    JsonElement target = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    session =
        call("Target.attachToTarget", Map.of("targetId", target, "flatten", true))
            .get("sessionId")
            .getAsString();
    for (String domain : List.of("Page", "Runtime", "Network", "Log")) {
      call(domain + ".enable", Map.of());
    }
    resize(1366, 768);
  }

  public void resize(int width, int height) throws IOException {
    call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Opens a file, and waits until it has been drawn. */
  public void open(Path page) throws IOException {
    open(page, "");
  }

  void open(Path page, String fragment) throws IOException {
    // An address that differs only in its fragment would not be loaded again.
    navigate("about:blank");
    errors.clear();
    requests.clear();
    navigate(page.toUri() + "#" + fragment);
  }

  private void navigate(String url) throws IOException {
    loaded = false;
    call("Page.navigate", Map.of("url", url));
    if (!loaded) {
      readUntil(message -> loaded);
    }
    eval("0");
  }

  /** Returns the value of a JavaScript expression as text, once the page has drawn a frame. */
  @CanIgnoreReturnValue
  public String eval(String expression) throws IOException {
    String afterFrame = "new Promise(requestAnimationFrame).then(() => String(" + expression + "))";
    JsonObject answer =
        call("Runtime.evaluate", Map.of("expression", afterFrame, "awaitPromise", true));
    if (answer.has("exceptionDetails")) {
      throw new AssertionError(expression + ": " + answer.get("result") + "; the page: " + errors);
    }
    return answer.getAsJsonObject("result").get("value").getAsString();
  }

  /** The visible text of all the elements that match. */
  String text(String selector) throws IOException {
    return eval(
        "[...document.querySelectorAll('" + selector + "')].map(e => e.innerText).join('\\n')");
  }

  /** Moves, presses or releases the mouse at a share of an element's width. */
  void mouse(String type, String selector, double share) throws IOException {
    Map<String, Object> event = new HashMap<>(point(selector, share));
    event.putAll(Map.of("type", type, "button", "left", "clickCount", 1));
    call("Input.dispatchMouseEvent", event);
  }

  /** Puts down, moves or lifts a finger at each of these shares of an element's width. */
  void touch(String type, String selector, double... shares) throws IOException {
    List<Object> points = new ArrayList<>();
    for (double share : shares) {
      points.add(point(selector, share));
    }
    call("Input.dispatchTouchEvent", Map.of("type", type, "touchPoints", points));
  }

  private Map<String, Double> point(String selector, double share) throws IOException {
    String element = "document.querySelector('" + selector + "')";
    eval(element + ".scrollIntoView({block: 'center'})");
    JsonObject box =
        JsonParser.parseString(eval("JSON.stringify(" + element + ".getBoundingClientRect())"))
            .getAsJsonObject();
    return Map.of(
        "x", box.get("x").getAsDouble() + share * box.get("width").getAsDouble(),
        "y", box.get("y").getAsDouble() + box.get("height").getAsDouble() / 2);
  }

  void click(String selector) throws IOException {
    mouse("mousePressed", selector, 0.5);
    mouse("mouseReleased", selector, 0.5);
  }

  void press(String key) throws IOException {
    int code = Map.of("Tab", 9, "Enter", 13).getOrDefault(key, 0);
    String text = key.equals("Enter") ? "\r" : "";
    for (String type : List.of("keyDown", "keyUp")) {
      call(
          "Input.dispatchKeyEvent",
          Map.of("type", type, "key", key, "windowsVirtualKeyCode", code, "text", text));
    }
  }

  /** Uncaught exceptions and the browser's own complaints, since the page was opened. */
  List<String> errors() {
    return errors;
  }

  /** Every URL that was requested since the page was opened. */
  List<String> requests() {
    return requests;
  }

  @CanIgnoreReturnValue
  JsonObject call(String method, Map<String, ?> parameters) throws IOException {
    int id = ++lastId;
    JsonObject command =
        GSON.toJsonTree(Map.of("id", id, "method", method, "params", parameters)).getAsJsonObject();
    if (session != null) {
      command.addProperty("sessionId", session);
    }
    process.getOutputStream().write((command + "\0").getBytes(UTF_8));
    process.getOutputStream().flush();
    JsonObject answer =
        readUntil(message -> message.has("id") && message.get("id").getAsInt() == id);
    if (answer.has("error")) {
      throw new IOException(method + ": " + answer.get("error"));
    }
    return answer.getAsJsonObject("result");
  }

  @CanIgnoreReturnValue
  private JsonObject readUntil(Predicate<JsonObject> isLast) throws IOException {
    while (messages.hasNext()) {
      JsonObject message = JsonParser.parseString(messages.next()).getAsJsonObject();
      JsonObject event = message.getAsJsonObject("params");
      switch (message.has("method") ? message.get("method").getAsString() : "") {
        case "Page.loadEventFired" -> loaded = true;
        case "Runtime.exceptionThrown", "Log.entryAdded" -> errors.add(event.toString());
        case "Network.requestWillBeSent" ->
            requests.add(event.getAsJsonObject("request").get("url").getAsString());
        default -> {}
      }
      if (isLast.test(message)) {
        return message;
      }
    }
    throw new IOException("chromium ended, or is not on the PATH");
  }

  private void kill() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    kill();
    process.onExit().join();
  }
}
