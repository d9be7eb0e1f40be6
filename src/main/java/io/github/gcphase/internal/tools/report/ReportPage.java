package io.github.gcphase.internal.tools.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.DeflaterOutputStream;

/** Puts the style, the scripts and the data into one HTML file. */
final class ReportPage {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
  private static final String PAKO = "/META-INF/resources/webjars/pako/2.1.0/";

  /** Each after the ones whose constants it reads as it loads. */
  private static final List<String> MODULES =
      List.of(
          "dom", "format", "clock", "range", "rows", "panels", "paint", "touch", "plot", "charts",
          "ending", "verdict", "figures", "longest", "totals", "source", "lives", "main");

  /** An inline script cannot import, so the modules are joined and share one scope. */
  private static final Pattern IMPORTS = Pattern.compile("(?m)^import [^;]*;\\R|^export ");

  private static final Pattern PLACEHOLDER = Pattern.compile("/\\*@(\\w+)\\*/");

  private ReportPage() {}

  static String html(JsonObject data) throws IOException {
    StringBuilder script = new StringBuilder();
    for (String module : MODULES) {
      script.append(IMPORTS.matcher(resource(module + ".js")).replaceAll(""));
    }
    StringBuilder style = new StringBuilder(resource(UPLOT + "dist/uPlot.min.css"));
    for (String sheet : List.of("theme", "page", "verdict", "charts", "tables", "media")) {
      style.append('\n').append(resource(sheet + ".css"));
    }
    Map<String, String> parts =
        Map.of(
            "style",
            style.toString(),
            "data",
            deflated(data),
            "libraries",
            library(UPLOT, "uPlot.iife.min.js") + library(PAKO, "pako_inflate.min.js"),
            "script",
            script.toString());
    return PLACEHOLDER
        .matcher(resource("page.html"))
        .replaceAll(found -> Matcher.quoteReplacement(requireNonNull(parts.get(found.group(1)))));
  }

  /** In Base64, so no name in the data can end its element. */
  private static String deflated(JsonObject data) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(bytes)) {
      out.write(data.toString().getBytes(UTF_8));
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  private static String library(String folder, String script) throws IOException {
    return "/*\n" + resource(folder + "LICENSE") + "*/\n" + resource(folder + "dist/" + script);
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(ReportPage.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
