package io.github.gcphase.lives;

import static java.lang.Double.parseDouble;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZInputStream;
import org.tukaani.xz.XZOutputStream;

/** A folder of recorded lives: a compressed log for each, and a row in an index with the truth. */
public final class Corpus {
  public static final Path FOLDER = Path.of("src", "test", "resources", "lives");

  private static final String INDEX = "index.tsv";
  private static final String HEADER =
      "name\tcollector\tshape\tlow\thigh\tstart\tspan\tperiods\tseconds\troom_bytes\tflags\n";

  private Corpus() {}

  public static Scoreboard score(Path folder) throws IOException {
    Scoreboard scores = new Scoreboard();
    for (String name : names(folder)) {
      scores.add(read(folder, name));
    }
    return scores;
  }

  static List<String> names(Path folder) throws IOException {
    return List.copyOf(rows(folder).keySet());
  }

  public static Life read(Path folder, String name) throws IOException {
    List<String> row = rows(folder).get(name);
    Curve curve =
        new Curve(
            Shape.valueOf(row.get(2)),
            parseDouble(row.get(3)),
            parseDouble(row.get(4)),
            parseDouble(row.get(5)),
            parseDouble(row.get(6)),
            Integer.parseInt(row.get(7)));
    try (InputStream in = new XZInputStream(Files.newInputStream(log(folder, name)))) {
      return new Life(
          name,
          row.get(10),
          Gc.valueOf(row.get(1)),
          curve,
          parseDouble(row.get(8)),
          parseDouble(row.get(9)),
          new String(in.readAllBytes(), UTF_8));
    }
  }

  public static void add(Path folder, Life life) throws IOException {
    Files.createDirectories(folder);
    try (OutputStream out =
        new XZOutputStream(Files.newOutputStream(log(folder, life.name())), new LZMA2Options())) {
      out.write(life.log().getBytes(UTF_8));
    }
    Curve curve = life.curve();
    String row =
        Joiner.on('\t')
            .join(
                life.name(),
                life.collector(),
                curve.shape(),
                curve.low(),
                curve.high(),
                curve.start(),
                curve.span(),
                curve.periods(),
                life.seconds(),
                (long) life.roomBytes(),
                life.about());
    Path index = folder.resolve(INDEX);
    Files.writeString(index, (Files.exists(index) ? "" : HEADER) + row + "\n", CREATE, APPEND);
  }

  /** The last row of a name counts, so that a life can be recorded again. */
  private static Map<String, List<String>> rows(Path folder) throws IOException {
    Map<String, List<String>> rows = new TreeMap<>();
    Files.readAllLines(folder.resolve(INDEX)).stream()
        .skip(1)
        .map(Splitter.on('\t')::splitToList)
        .forEach(row -> rows.put(row.get(0), row));
    return rows;
  }

  private static Path log(Path folder, String name) {
    return folder.resolve(name + ".log.xz");
  }
}
