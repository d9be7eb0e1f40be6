package io.github.gcphase.internal.source.cgroup;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.primitives.Longs;
import io.github.gcphase.internal.core.event.Event;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The limits of a process's cgroup, v1 or v2. A limit may be set on an ancestor, such as a pod or a
 * systemd slice, so the lowest one on the way to the root counts. Without cgroups all is unknown.
 */
public final class Cgroup {
  private static final long SAMPLE_NANOS = SECONDS.toNanos(2);

  /** A quota can be set on a running container. */
  private static final long NO_QUOTA_SAMPLE_NANOS = SECONDS.toNanos(60);

  private static final int MAX_FILE_BYTES = 1 << 20;
  private static final Splitter WORDS = Splitter.on(CharMatcher.anyOf(" \t\n")).omitEmptyStrings();

  private final File procDir;
  private final List<File> cpuDirs;
  private final List<File> memoryDirs;
  private boolean sampled;
  private long nextSample;

  /** {@code procDir} is {@code /proc/self} or {@code /proc/PID}. */
  public Cgroup(File procDir) {
    this.procDir = procDir;
    String groups = read(procDir, "cgroup");
    // The root of a process that has a capability is closed even to its own user.
    File self = new File(procDir.getParentFile(), "self");
    File mountsOf =
        procDir.equals(self) || new File(procDir, "root").isDirectory() ? procDir : self;
    String mounts = read(mountsOf, "mountinfo");
    cpuDirs = dirs("cpu", groups, mounts, mountsOf);
    memoryDirs = dirs("memory", groups, mounts, mountsOf);
  }

  /** The memory limit, or the machine's memory if that is less. */
  public long memoryBytes() {
    long kilobytes = valueOf("MemTotal:", read(procDir.getParentFile(), "meminfo"));
    long lowest = kilobytes < 0 ? UNKNOWN : kilobytes * 1024;
    for (File dir : memoryDirs) {
      // With no limit, v2 has "max" and v1 a huge number.
      long limit = number(read(dir, "memory.max") + read(dir, "memory.limit_in_bytes"), 0);
      // A container cannot see its ancestors' folders, but v1 reports their lowest limit.
      long inherited = valueOf("hierarchical_memory_limit", read(dir, "memory.stat"));
      lowest = limit > 0 && limit < lowest ? limit : lowest;
      lowest = inherited > 0 && inherited < lowest ? inherited : lowest;
    }
    return lowest;
  }

  /**
   * The process's resident memory outside its heap, without mapped files, or -1. It is too low by
   * the part of the committed heap that is not resident.
   */
  public long nonHeapBytes(long committedHeapBytes) {
    long bytes = valueOf("RssAnon:", read(procDir, "status")) * 1024 - committedHeapBytes;
    return bytes > 0 ? bytes : UNKNOWN;
  }

  /** Emits the quota and the throttling so far, unless it did so a moment ago. */
  public void sampleCpu(long now, Consumer<Event> sink) {
    if (cpuDirs.isEmpty() || (sampled && now - nextSample < 0)) {
      return;
    }
    Event.CpuQuota lowest = new Event.CpuQuota(now, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);
    for (File dir : cpuDirs) {
      String max = read(dir, "cpu.max");
      boolean v2 = !max.isEmpty();
      String limit = v2 ? max : read(dir, "cpu.cfs_quota_us") + read(dir, "cpu.cfs_period_us");
      long quota = number(limit, 0);
      long period = number(limit, 1);
      double cpus = (double) quota / period;
      if (quota > 0 && period > 0 && (lowest.cpus() < 0 || cpus < lowest.cpus())) {
        String stat = read(dir, "cpu.stat");
        long throttled = valueOf(v2 ? "throttled_usec" : "throttled_time", stat);
        lowest =
            new Event.CpuQuota(
                now,
                cpus,
                valueOf("nr_periods", stat),
                valueOf("nr_throttled", stat),
                v2 && throttled > 0 ? throttled * 1000 : throttled);
      }
    }
    sampled = true;
    nextSample = now + (lowest.cpus() < 0 ? NO_QUOTA_SAMPLE_NANOS : SAMPLE_NANOS);
    sink.accept(lowest);
  }

  /** Returns the cgroup's folder and its ancestors, through the mounts of a process. */
  private static List<File> dirs(String controller, String groups, String mounts, File mountsOf) {
    // Lines are ID:CONTROLLERS:PATH. A v1 controller comes before v2, whose list is empty.
    String path = null;
    boolean v1 = false;
    for (String line : Splitter.on('\n').split(groups)) {
      List<String> fields = Splitter.on(':').limit(3).splitToList(line);
      if (fields.size() == 3
          && !v1
          && (fields.get(1).isEmpty() || has(fields.get(1), controller))) {
        path = fields.get(2);
        v1 = !fields.get(1).isEmpty();
      }
    }
    List<File> dirs = new ArrayList<>();
    for (String line : Splitter.on('\n').split(mounts)) {
      if (path == null || !dirs.isEmpty() || !line.contains(v1 ? " - cgroup " : " - cgroup2 ")) {
        continue;
      }
      // The fourth field is the cgroup that is mounted, and the fifth the mount point.
      List<String> fields = WORDS.splitToList(line);
      String root = fields.size() < 5 || fields.get(3).equals("/") ? "" : fields.get(3);
      if (fields.size() >= 5
          && (!v1 || has(fields.get(fields.size() - 1), controller))
          && (path + "/").startsWith(root + "/")) {
        dirs.add(new File(mountsOf, "root" + fields.get(4)));
        for (String name :
            Splitter.on('/').omitEmptyStrings().split(path.substring(root.length()))) {
          dirs.add(new File(dirs.get(dirs.size() - 1), name));
        }
      }
    }
    return dirs;
  }

  private static boolean has(String commaList, String name) {
    return ("," + commaList + ",").contains("," + name + ",");
  }

  private static long valueOf(String key, String text) {
    int index = WORDS.splitToList(text).indexOf(key);
    return index < 0 ? UNKNOWN : number(text, index + 1);
  }

  private static long number(String text, int index) {
    List<String> words = WORDS.splitToList(text);
    Long number = index < words.size() ? Longs.tryParse(words.get(index)) : null;
    return number == null ? UNKNOWN : number;
  }

  /** Returns an empty text for a file that is missing or may not be read. */
  private static String read(File dir, String name) {
    File file = new File(dir, name);
    try (InputStream in =
        file.isFile() ? new FileInputStream(file) : InputStream.nullInputStream()) {
      return new String(in.readNBytes(MAX_FILE_BYTES), ISO_8859_1);
    } catch (IOException | SecurityException e) {
      return "";
    }
  }
}
