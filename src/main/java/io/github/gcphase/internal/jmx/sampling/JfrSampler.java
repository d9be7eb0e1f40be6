package io.github.gcphase.internal.jmx.sampling;

import com.google.common.util.concurrent.Uninterruptibles;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.options.DebugLog;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.core.text.Text;
import io.github.gcphase.internal.jmx.Sampler;
import io.github.gcphase.internal.source.vmlog.Jcmd;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Runs one JFR recording at a time with JFR.start and JFR.stop. The commands reach the monitored
 * JVM whether that is this one or the target of serve.
 */
public final class JfrSampler implements Sampler, AutoCloseable {
  /** A private folder that the monitored JVM can write. Closing removes it and the recording. */
  public interface Folder extends Closeable {
    String pathInJvm();

    Path path();
  }

  /** Creates a folder for each sample. */
  public interface Folders {
    Folder create() throws IOException;
  }

  public static final String FILE = "sample.jfr";

  private static final int MAX_SECONDS = 60;

  /** The JVM stops the recording by itself this much later, in case this process has died. */
  private static final int GRACE_SECONDS = 10;

  /** JFR drops its oldest chunks, of about 12 MiB each, beyond this size. */
  static final long MAX_BYTES = 16 << 20;

  private static final Duration CLOSE_WAIT = Duration.ofSeconds(5);

  private final Jcmd jcmd;
  private final Engine engine;
  private final Folders folders;
  private final Semaphore idle = new Semaphore(1);
  private final CountDownLatch closed = new CountDownLatch(1);

  public JfrSampler(Jcmd jcmd, Engine engine, Folders folders) {
    this(jcmd, engine, Options.DEFAULTS, folders);
  }

  public JfrSampler(Jcmd jcmd, Engine engine, Options options, Folders folders) {
    this.jcmd = jcmd;
    this.engine = engine;
    this.folders = folders;
  }

  @Override
  public String humongousSites(int seconds) {
    return sample(seconds, true);
  }

  @Override
  public String explicitGcCallers(int seconds) {
    return sample(seconds, false);
  }

  /** Cuts a running sample short, and waits for its files to be removed. */
  @Override
  public void close() {
    closed.countDown();
    if (Uninterruptibles.tryAcquireUninterruptibly(idle, CLOSE_WAIT)) {
      idle.release();
    }
  }

  private String sample(int seconds, boolean allocations) {
    if (seconds < 1 || seconds > MAX_SECONDS) {
      throw new IllegalArgumentException(
          "seconds must be from 1 to " + MAX_SECONDS + ", not " + seconds);
    }
    if (!idle.tryAcquire()) {
      return refusal("another sample is running");
    }
    try {
      if (closed.getCount() == 0) {
        return refusal("the monitor is closed");
      }
      SampledJvm jvm = SampledJvm.inspect(jcmd, engine);
      SampleQuery query = allocations ? jvm.humongousAllocations() : jvm.explicitCollections();
      try (Folder folder = folders.create()) {
        record(jvm.settings(query), folder, seconds);
        Path file = folder.path().resolve(FILE);
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || Files.size(file) == 0) {
          return refusal("JFR wrote no recording; its disk may be full");
        }
        return Files.size(file) > 4 * MAX_BYTES
            ? refusal("the recording is too large to read; try fewer seconds")
            : SiteTable.read(file, query, seconds);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return refusal("the calling thread was interrupted");
    } catch (IOException e) {
      DebugLog.print("sampling", e);
      return refusal(String.valueOf(e.getMessage()));
    } catch (RuntimeException | LinkageError | OutOfMemoryError e) {
      DebugLog.print("sampling", e);
      return refusal(e.toString());
    } finally {
      idle.release();
    }
  }

  private void record(String settings, Folder folder, int seconds)
      throws IOException, InterruptedException {
    // JFR.stop selects by name, so no other recording may have this one.
    String name = "name=gcphase-sample-" + Long.toHexString(System.nanoTime());
    String started =
        jcmd.run(
            "JFR.start",
            name,
            settings,
            "maxsize=" + MAX_BYTES,
            "dumponexit=false",
            "duration=" + (seconds + GRACE_SECONDS) + "s",
            "filename=\"" + folder.pathInJvm() + "/" + FILE + "\"");
    if (!started.contains("Started recording")) {
      throw new IOException("JFR did not start: " + started.strip());
    }
    try {
      if (closed.await(seconds, TimeUnit.SECONDS)) {
        throw new IOException("the monitor was closed");
      }
    } finally {
      // JFR writes the file on the calling thread, with a channel that an interrupt would close.
      boolean interrupted = Thread.interrupted();
      String unused = jcmd.run("JFR.stop", name);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static String refusal(String reason) {
    return "Not sampled: " + Text.printable(reason) + ".\n";
  }
}
