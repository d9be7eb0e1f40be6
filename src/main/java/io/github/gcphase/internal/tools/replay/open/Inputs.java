package io.github.gcphase.internal.tools.replay.open;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;

/** The files in the sources that a user named, sorted by their first bytes. */
public final class Inputs implements Closeable {
  private static final int MAX_FILES = 10_000;
  private static final int MAGIC_BYTES = 512;
  private static final int TAR_MAGIC_OFFSET = 257;

  /** Java's own archives, and the metadata that macOS adds to an archive. */
  private static final Pattern IGNORED = Pattern.compile("\\.[jwe]ar$|(^|/)\\._[^/]*$");

  private static final Map<String, String> UNSUPPORTED =
      Map.of(
          "\4\"M\30", "lz4; run: lz4cat",
          "7z\274\257", "7-Zip; run: 7z x -so",
          "Rar!\32", "RAR; run: unrar p -inul");

  public final List<Input> logs = new ArrayList<>();
  public final List<Input> recordings = new ArrayList<>();
  public final Notes notes = new Notes();
  public final Spool spool = new Spool();

  private final List<IOException> refusals = new ArrayList<>();
  private final List<IOException> skipped = new ArrayList<>();
  private final Set<Path> realPaths = new HashSet<>();
  private final byte[] buffer = new byte[InputBytes.BUFFER_BYTES];
  private int files;

  /** Adds a file, a named pipe, or every file under a folder. */
  public void add(Path path) throws IOException {
    if (!Files.isReadable(path)) {
      throw new IOException(path + (Files.exists(path) ? " may not be read" : " does not exist"));
    }
    if (Files.isDirectory(path)) {
      addFolder(path);
    } else if (Files.isRegularFile(path)) {
      addFile(path, true);
    } else {
      try (InputStream pipe = Files.newInputStream(path)) {
        add(path.toString(), pipe);
      }
    }
  }

  public void add(String name, InputStream pipe) throws IOException {
    add(new Input(name, ByteSource.empty(), 0, true), new InputBytes(pipe), false, 0);
  }

  /** Leaves an input out with a note, unless the user named it or a limit was passed. */
  public void leaveOut(Input input, IOException cause) throws IOException {
    if (cause instanceof LimitException
        || (input.named() && !(cause instanceof NotALogException))) {
      throw input.failure(cause);
    }
    refusals.add(input.failure(cause));
  }

  /** Records why an input or one of its JVMs gives no result. */
  public void refuse(IOException why) {
    refusals.add(why);
  }

  /** Records a file that has no sign of a JVM. */
  public void skip(IOException why) {
    skipped.add(why);
  }

  /** Why inputs gave no result. Those that may hold collections come first. */
  public List<IOException> refusals() {
    return Stream.concat(refusals.stream(), skipped.stream())
        .sorted(Comparator.comparing(NotALogException.class::isInstance))
        .toList();
  }

  @Override
  public void close() {
    spool.close();
  }

  private void addFolder(Path folder) throws IOException {
    List<Path> paths;
    try (Stream<Path> list = Files.list(folder)) {
      paths = list.limit(MAX_FILES + 1).sorted().toList();
    }
    for (Path path : paths) {
      count();
      // Kubernetes and logrotate both link a second name to the current log.
      if (!Files.exists(path) || isIgnored(path.toString()) || !realPaths.add(path.toRealPath())) {
        continue;
      }
      if (!Files.isReadable(path)) {
        refuse(new IOException(path + " may not be read"));
      } else if (Files.isDirectory(path)) {
        addFolder(path);
      } else if (Files.isRegularFile(path)) {
        addFile(path, false);
      }
    }
  }

  private void addFile(Path path, boolean named) throws IOException {
    long modified = Files.getLastModifiedTime(path).toMillis();
    Input input = new Input(path.toString(), MoreFiles.asByteSource(path), modified, named);
    try (InputBytes stored = new InputBytes(Files.newInputStream(path))) {
      add(input, stored, true, 0);
    }
  }

  private void add(Input input, InputBytes stored, boolean isFile, int depth) throws IOException {
    try {
      InputBytes bytes = stored.decompressed();
      String magic = bytes.peek(MAGIC_BYTES);
      if (magic.startsWith("PK\3\4") || magic.startsWith("PK\5\6")) {
        // Windows writes names in a code page, which would be malformed as UTF-8.
        addArchive(input, new ZipInputStream(bytes, ISO_8859_1), bytes, depth);
      } else if (magic.startsWith("ustar", TAR_MAGIC_OFFSET)) {
        addArchive(input, new TarArchiveInputStream(bytes), bytes, depth);
      } else {
        checkSupported(magic);
        (magic.startsWith("FLR\0") ? recordings : logs).add(isFile ? input : spooled(input, bytes));
      }
    } catch (IOException e) {
      if (depth > 0 && e instanceof LimitException) {
        throw e;
      }
      leaveOut(input, e);
    }
    if (depth == 0 && stored.isTruncated()) {
      notes.truncated(input.name());
    }
  }

  private void addArchive(Input archive, InputStream entries, InputBytes bytes, int depth)
      throws IOException {
    if (depth == InputBytes.MAX_NESTING) {
      throw InputBytes.tooDeep();
    }
    for (Input entry; (entry = next(archive, entries, bytes)) != null; ) {
      count();

      if (!isIgnored(entry.name()) && !entry.name().endsWith("/")) {
        add(entry, new InputBytes(entries, bytes), false, depth + 1);
      }
    }
  }

  /** The JDK's reader of zip is used because it checks each file's CRC. */
  private static @Nullable Input next(Input archive, InputStream entries, InputBytes bytes)
      throws IOException {
    try {
      if (entries instanceof ZipInputStream zip) {
        ZipEntry entry = zip.getNextEntry();
        return entry == null ? null : entry(archive, entry.getName(), entry.getTime());
      }
      TarArchiveEntry entry = ((TarArchiveInputStream) entries).getNextEntry();
      return entry == null
          ? null
          : entry(archive, entry.getName(), entry.getLastModifiedTime().toMillis());
    } catch (IOException | IllegalArgumentException e) {
      bytes.decodingFailed(e);
      return null;
    }
  }

  private static Input entry(Input archive, String name, long modifiedMillis) {
    return new Input(archive.name() + "/" + name, ByteSource.empty(), modifiedMillis, false);
  }

  private Input spooled(Input input, InputBytes bytes) throws IOException {
    // Drops what a file that failed has left.
    ByteSource unused = spool.take();
    for (int length; (length = bytes.read(buffer)) > 0; ) {
      bytes.limitExpansion(length);
      spool.write(buffer, 0, length);
    }
    return new Input(input.name(), spool.take(), input.modifiedMillis(), input.named());
  }

  private static void checkSupported(String magic) throws IOException {
    if (magic.startsWith("JAVA PROFILE 1.0")) {
      throw new NotALogException(
          "it is a heap dump, not a GC log; start the JVM with -Xlog:gc*:file=gc.log");
    }
    for (Map.Entry<String, String> format : UNSUPPORTED.entrySet()) {
      if (magic.startsWith(format.getKey())) {
        throw new IOException(
            "it is compressed with " + format.getValue() + " FILE | java -jar gcphase.jar replay");
      }
    }
  }

  private static boolean isIgnored(String name) {
    return IGNORED.matcher(name).find();
  }

  private void count() throws LimitException {
    if (++files > MAX_FILES) {
      throw new LimitException(
          "the input holds over "
              + MAX_FILES
              + " files, which is the limit; name the logs themselves");
    }
  }
}
