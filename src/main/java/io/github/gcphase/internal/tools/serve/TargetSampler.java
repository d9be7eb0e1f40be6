package io.github.gcphase.internal.tools.serve;

import io.github.gcphase.internal.core.options.DebugLog;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.jmx.sampling.JfrSampler;
import io.github.gcphase.internal.source.remote.RemoteMonitor;
import io.github.gcphase.internal.source.remote.TargetFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Points the JFR sampler at another JVM. */
public final class TargetSampler implements JfrSampler.Folders {
  private final RemoteMonitor monitor;
  private final @Nullable Path dir;

  private TargetSampler(RemoteMonitor monitor, @Nullable Path dir) {
    this.monitor = monitor;
    this.dir = dir;
  }

  /**
   * Recordings go in the option {@code dir} as the JVM sees it, or else in its temporary folder.
   */
  public static JfrSampler open(RemoteMonitor monitor, Options options) {
    return new JfrSampler(
        monitor.jcmd(), monitor.engine(), options, new TargetSampler(monitor, options.dir()));
  }

  @Override
  public JfrSampler.Folder create() throws IOException {
    return new SampleFolder(monitor.createFolder(dir, JfrSampler.FILE));
  }

  @Override
  public Path localPath(Path inJvm) throws IOException {
    return monitor.localPath(inJvm);
  }

  private record SampleFolder(TargetFolder folder) implements JfrSampler.Folder {
    @Override
    public String pathInJvm() {
      return folder.inJvm().toString();
    }

    @Override
    public Path path() {
      try {
        folder.refresh();
      } catch (IOException e) {
        // The sampler then finds no recording, and says so.
        DebugLog.print("reading the JFR recording", e);
      }
      return folder.path();
    }

    /** The file goes beside the folder that the JVM writes to, where its user cannot replace it. */
    @Override
    public String write(String name, String text) throws IOException {
      boolean unused =
          Files.writeString(folder.inner().resolveSibling(name), text)
              .toFile()
              .setReadable(true, false);
      return folder.inJvm().resolveSibling(name).toString();
    }

    @Override
    public void close() {
      folder.remove();
    }
  }
}
