package io.github.gcphase.internal.tools.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.google.common.primitives.Bytes;
import io.airlift.compress.zstd.ZstdOutputStream;
import io.github.gcphase.GcPhaseMXBean;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs in folders and archives, and the limits on those. */
class ArchivesTest {
  private static final String G1 = Logs.text("g1-mixed-21.log");

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(strings = {"g1-mixed-21.log", "jdk8/serial-details.log", "openj9-gencon.xml"})
  void aRotatedSetAmongOtherFilesGivesWhatThePlainLogGives(String name) throws IOException {
    String log = Logs.text(name);
    int half = log.indexOf('\n', log.length() / 2) + 1;
    Map<String, byte[]> files = new TreeMap<>();
    files.put("gc.log", log.substring(half).getBytes(UTF_8));
    files.put("old/gc.log.1.gz", Logs.gzip(log.substring(0, half)));
    files.put("app.log", "started\n".getBytes(UTF_8));
    files.put("app.jfr", "FLR\0\0\2".getBytes(UTF_8));
    Files.createDirectories(dir.resolve("old"));
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Files.write(dir.resolve(file.getKey()), file.getValue());
    }
    Files.createSymbolicLink(dir.resolve("latest.log"), dir.resolve("gc.log"));
    Files.createSymbolicLink(dir.resolve("old/up"), dir);
    String expected = Logs.everything(Logs.replay(log).bean(), "Status");
    for (Replay replay :
        List.of(
            Logs.replay(List.of(dir)),
            Logs.replay(zip(files)),
            Logs.replay(tar(files)),
            Logs.replay(Logs.gzip(tar(files))),
            Logs.replay(zip(Map.of("node.tgz", Logs.gzip(tar(files))))))) {
      assertThat(Logs.everything(replay.bean(), "Status")).isEqualTo(expected);
      assertThat(replay.bean().getStatus()).startsWith("OK").contains("app.log", "app.jfr");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bzip2", "xz", "zstd"})
  void compressionChangesNothingAndACutIsNoted(String format) throws IOException {
    int half = G1.length() / 2;
    byte[] first = compress(format, G1.substring(0, half));
    byte[] both = Bytes.concat(first, compress(format, G1.substring(half)));
    assertThat(Logs.everything(Logs.replay(both).bean(), ""))
        .isEqualTo(Logs.everything(Logs.replay(G1).bean(), ""));
    byte[] longer = Bytes.concat(both, compress(format, "other\n".repeat(30_000)), first);
    Path cut = Files.write(dir.resolve("cut"), Arrays.copyOf(longer, longer.length - 100));
    assertThat(Logs.replay(List.of(cut)).bean().getStatus())
        .startsWith("DEGRADED")
        .contains("truncated");
  }

  @Test
  void aLogThatCannotBeReadIsNamed() throws IOException {
    byte[] zip =
        zip(Map.of("gc.log", G1.getBytes(UTF_8), "gc.log.1.7z", "7z\274\257".getBytes(ISO_8859_1)));
    assertThat(Logs.replay(zip).bean().getStatus())
        .startsWith("DEGRADED")
        .contains("gc.log.1.7z", "7z x");
  }

  @Test
  void aTruncatedArchiveIsReadUpToTheCut() throws IOException {
    Map<String, byte[]> files = Map.of("gc.log", G1.getBytes(UTF_8));
    for (byte[] archive : List.of(zip(files), tar(files), Logs.gzip(tar(files)))) {
      GcPhaseMXBean bean = Logs.replay(Arrays.copyOf(archive, archive.length * 2 / 3)).bean();
      assertThat(bean.getPauseCount()).isBetween(1L, 11L);
      assertThat(bean.getStatus()).startsWith("DEGRADED").contains("truncated");
    }
  }

  @Test
  void nestingIsLimited() throws IOException {
    byte[] zipped = G1.getBytes(UTF_8);
    byte[] gzipped = zipped;
    for (int depth = 0; depth < 3; depth++) {
      zipped = zip(Map.of("a", zipped));
      gzipped = Logs.gzip(gzipped);
    }
    assertThat(Logs.trees(Logs.replay(zipped).bean()))
        .isEqualTo(Logs.trees(Logs.replay(gzipped).bean()));
    refused(zip(Map.of("a", zipped)), "nested more than 3 deep");
    refused(Logs.gzip(gzipped), "nested more than 3 deep");
  }

  @Test
  void expansionIsLimited() throws IOException {
    byte[][] members = new byte[1000][];
    Arrays.fill(members, Logs.gzip("x".repeat(1 << 20)));
    refused(Bytes.concat(members), "expands to over 500 times");
    refused(zip(Map.of("gc.log.gz", Bytes.concat(members))), "expands to over 500 times");
  }

  @Test
  void theNumberOfFilesIsLimited() throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    IntStream.rangeClosed(0, 10_000).forEach(i -> files.put("f" + i, new byte[0]));
    refused(tar(files), "over 10000 files");
  }

  @Test
  void anEmptyFolderIsRefused() {
    assertThatIOException()
        .isThrownBy(() -> Logs.replay(List.of(dir)))
        .withMessageContaining("no file to read");
  }

  private static void refused(byte[] bytes, String cause) {
    assertThatIOException().isThrownBy(() -> Logs.replay(bytes)).withMessageContaining(cause);
  }

  private static byte[] compress(String format, String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        format.equals("zstd")
            ? new ZstdOutputStream(bytes)
            : new CompressorStreamFactory().createCompressorOutputStream(format, bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  static byte[] zip(Map<String, byte[]> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream out = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setTime(1_000_000_000_000L);
        out.putNextEntry(entry);
        out.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }

  static byte[] tar(Map<String, byte[]> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream out = new TarArchiveOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
        entry.setSize(file.getValue().length);
        entry.setModTime(0);
        out.putArchiveEntry(entry);
        out.write(file.getValue());
        out.closeArchiveEntry();
      }
    }
    return bytes.toByteArray();
  }
}
