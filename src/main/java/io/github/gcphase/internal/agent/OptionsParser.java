package io.github.gcphase.internal.agent;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.core.text.Text;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses {@code key=value,...} and the properties file that it may name. */
public final class OptionsParser {
  public static final List<String> KEYS =
      List.of(
          "detail",
          "window",
          "dir",
          "delay",
          "pauseThreshold",
          "record",
          "autoSample",
          "debug",
          "config");

  /** The options that are true when given without a value. */
  private static final List<String> SWITCHES = List.of("autoSample", "debug");

  private static final long MAX_CONFIG_BYTES = 64 * 1024;

  /** A comma between two digits is a decimal comma. */
  private static final Pattern SEPARATOR = Pattern.compile("(?<!\\d),|,(?!\\d)");

  private static final Pattern TIME =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9}|,\\d{1,2})?) *(ms|s|m|min|h|d|)");

  private OptionsParser() {}

  /**
   * Throws {@link IllegalArgumentException} with one line that names the bad option and the valid
   * ones.
   */
  public static Options parse(String text) {
    try {
      Map<String, String> values = new HashMap<>();
      for (String pair : Splitter.on(SEPARATOR).trimResults().omitEmptyStrings().split(text)) {
        List<String> parts = Splitter.on('=').limit(2).trimResults().splitToList(pair);
        String key = key(parts.get(0));
        values.put(key, parts.size() == 2 ? parts.get(1) : SWITCHES.contains(key) ? "true" : "");
      }
      String config = values.get("config");
      if (config != null) {
        read(config).forEach(values::putIfAbsent);
      }
      Options defaults = Options.DEFAULTS;
      return new Options(
          detail(values.getOrDefault("detail", defaults.detail().name())),
          time(values, "window", defaults.window()),
          path(values, "dir"),
          time(values, "delay", defaults.delay()),
          time(values, "pauseThreshold", defaults.pauseThreshold()),
          path(values, "record"),
          isOn(values, "autoSample"),
          isOn(values, "debug"),
          false);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          Text.printable(e.getMessage() + "; valid options: " + String.join(", ", KEYS)), e);
    }
  }

  /** Formats options for attach: with absolute paths, and no delay, since main has begun. */
  public static String format(Options options) {
    return "detail="
        + options.detail()
        + ",window="
        + options.window().toMillis()
        + "ms,pauseThreshold="
        + options.pauseThreshold().toMillis()
        + "ms,delay=0"
        + format("dir", options.dir())
        + format("record", options.record())
        + (options.autoSample() ? ",autoSample" : "")
        + (options.debug() ? ",debug" : "");
  }

  private static String format(String key, @Nullable Path path) {
    if (path != null && SEPARATOR.matcher(path.toAbsolutePath().toString()).find()) {
      throw new IllegalArgumentException(
          "attach cannot pass on a " + key + " path that has a comma");
    }
    return path == null ? "" : "," + key + "=" + path.toAbsolutePath();
  }

  private static String key(String typed) {
    for (String key : KEYS) {
      if (Ascii.equalsIgnoreCase(key, typed)) {
        return key;
      }
    }
    throw new IllegalArgumentException("unknown option '" + typed + "'");
  }

  private static Map<String, String> read(String file) {
    Properties properties = new Properties();
    try {
      Path path = Path.of(file);
      if (!Files.exists(path)) {
        throw new IllegalArgumentException("config=" + file + " does not exist");
      }
      if (!Files.isRegularFile(path) || Files.size(path) > MAX_CONFIG_BYTES) {
        throw new IOException("it is not a regular file of at most 64 KB");
      }
      // Backslashes stay as typed, so that a Windows path needs no doubling.
      properties.load(
          new StringReader(
              CharMatcher.is('\uFEFF')
                  .trimLeadingFrom(Files.readString(path))
                  .replace("\\", "\\\\")));
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "cannot read config=" + file + " as UTF-8 text: " + e.getMessage(), e);
    }
    Map<String, String> values = new HashMap<>();
    for (String name : properties.stringPropertyNames()) {
      values.put(key(name), properties.getProperty(name).strip());
    }
    if (values.containsKey("config")) {
      throw new IllegalArgumentException("config cannot be set inside " + file);
    }
    return values;
  }

  private static @Nullable Path path(Map<String, String> values, String key) {
    String value = values.getOrDefault(key, "");
    return value.isEmpty() ? null : Path.of(value);
  }

  private static boolean isOn(Map<String, String> values, String key) {
    String value = values.getOrDefault(key, "");
    return switch (Ascii.toLowerCase(value)) {
      case "true", "on" -> true;
      case "false", "off", "" -> false;
      default ->
          throw new IllegalArgumentException(key + " must be true or false, not '" + value + "'");
    };
  }

  private static Detail detail(String value) {
    for (Detail detail : Detail.values()) {
      if (Ascii.equalsIgnoreCase(detail.name(), value)) {
        return detail;
      }
    }
    throw new IllegalArgumentException("detail must be off, basic or full, not '" + value + "'");
  }

  private static Duration time(Map<String, String> values, String key, Duration otherwise) {
    String value = values.get(key);
    // Without a unit, a window could mean seconds or minutes.
    return value == null ? otherwise : time(key, value, key.equals("window") ? "" : "ms");
  }

  /**
   * Parses a time such as {@code 1.5s}. A bare number has the given unit, or is wrong if that is
   * empty.
   */
  public static Duration time(String key, String value, String bareUnit) {
    Matcher time = TIME.matcher(Ascii.toLowerCase(value));
    String unit = !time.matches() ? "" : time.group(2).isEmpty() ? bareUnit : time.group(2);
    if (unit.isEmpty()) {
      throw new IllegalArgumentException(
          key + " must be a time such as 250ms, 1.5s, 5m or 1h, not '" + value + "'");
    }
    double unitNanos =
        switch (unit) {
          case "d" -> 86400e9;
          case "h" -> 3600e9;
          case "m", "min" -> 60e9;
          case "s" -> 1e9;
          default -> 1e6;
        };
    return Duration.ofNanos(
        Math.round(Double.parseDouble(time.group(1).replace(',', '.')) * unitNanos));
  }
}
