package io.github.gcphase.internal.source.hotspot;

import static java.util.Objects.requireNonNull;

import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.engine.HeapGuard;
import io.github.gcphase.internal.core.event.Event;
import io.github.gcphase.internal.core.options.Options;
import io.github.gcphase.internal.parse.hotspot.UnifiedLogParser;
import io.github.gcphase.internal.source.dedup.GcLog;
import io.github.gcphase.internal.source.vmlog.Jcmd;
import io.github.gcphase.internal.source.vmlog.LogFolder;
import io.github.gcphase.internal.source.vmlog.PrivateLog;
import io.github.gcphase.internal.source.vmlog.VmFlags;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A private {@code -Xlog} output of this JVM, in a folder of its own. Whatever a failed start or
 * discard leaves behind is removed before the next start, so there is never a second output.
 */
public final class HotSpotLog implements GcLog {
  private final Jcmd jcmd;
  private final Options options;
  private final boolean beansCountMarkPauses;
  private final Consumer<Event> sink;
  private @Nullable LogFolder folder;
  private @Nullable PrivateLog log;

  /** Before JDK 20, no collector bean counts G1's Remark and Cleanup pauses. */
  public HotSpotLog(
      Jcmd jcmd, Options options, boolean beansCountMarkPauses, Consumer<Event> sink) {
    this.jcmd = jcmd;
    this.options = options;
    this.beansCountMarkPauses = beansCountMarkPauses;
    this.sink = sink;
  }

  @Override
  public String name() {
    return "GC log";
  }

  @Override
  public long start(Detail detail, LongSupplier jvmPauses) throws IOException {
    VmFlags flags = VmFlags.of(jcmd);
    discard();
    folder =
        LogFolder.create(LogFolder.places(options.dir()), LogFolder.agentPrefix(options.record()));
    log = new PrivateLog(jcmd, flags, folder.path(), folder.path(), "", sink);
    long before = jvmPauses.getAsLong();
    log.start(detail);
    return jvmPauses.getAsLong() == before ? before : -1;
  }

  @Override
  public void started(long now) {
    sink.accept(new Event.SafepointEnd(now, 0));
  }

  @Override
  public void setDetail(Detail detail) throws IOException {
    requireNonNull(log).setDetail(detail);
  }

  @Override
  public void drain(long now, boolean last) throws IOException {
    sink.accept(new Event.HeapInUse(HeapGuard.heapInUse()));
    if (last) {
      requireNonNull(log).stop();
    }
    requireNonNull(log).drain();
  }

  @Override
  public long pauses() {
    UnifiedLogParser parser = requireNonNull(log).parser();
    return parser.pauses() - (beansCountMarkPauses ? 0 : parser.markPauses());
  }

  @Override
  public boolean hasLineAfter(long time) {
    return requireNonNull(log).parser().time() > time;
  }

  @Override
  public void discard() throws IOException {
    // If this throws the folder must stay, or the JVM would complain at its next rotation.
    if (log != null) {
      log.stop();
      log = null;
    }
    if (folder != null) {
      folder.close();
      folder = null;
    }
  }
}
