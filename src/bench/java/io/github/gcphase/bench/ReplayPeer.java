package io.github.gcphase.bench;

import com.microsoft.gctoolkit.GCToolKit;
import com.microsoft.gctoolkit.aggregator.Aggregates;
import com.microsoft.gctoolkit.aggregator.Aggregation;
import com.microsoft.gctoolkit.aggregator.Aggregator;
import com.microsoft.gctoolkit.aggregator.Collates;
import com.microsoft.gctoolkit.aggregator.EventSource;
import com.microsoft.gctoolkit.event.g1gc.G1GCPauseEvent;
import com.microsoft.gctoolkit.io.SingleGCLogFile;
import java.io.IOException;
import java.nio.file.Path;

/** The least that GCToolKit can be asked: it prints how many pauses a G1 log has. */
public final class ReplayPeer {
  private ReplayPeer() {}

  /** The result. */
  @Collates(Counter.class)
  public static final class Pauses extends Aggregation {
    private long count;

    @Override
    public boolean hasWarning() {
      return false;
    }

    @Override
    public boolean isEmpty() {
      return count == 0;
    }
  }

  /** Hears of each pause. */
  @Aggregates(EventSource.G1GC)
  public static final class Counter extends Aggregator<Pauses> {
    public Counter(Pauses pauses) {
      super(pauses);
      register(G1GCPauseEvent.class, pause -> pauses.count++);
    }
  }

  public static void main(String[] args) throws IOException {
    GCToolKit toolkit = new GCToolKit();
    Pauses pauses = new Pauses();
    toolkit.loadAggregation(pauses);
    toolkit.analyze(new SingleGCLogFile(Path.of(args[0])));
    System.out.println(pauses.count);
    System.exit(0);
  }
}
