package io.github.gcphase.internal.tools.replay;

import io.github.gcphase.Detail;
import io.github.gcphase.internal.core.engine.Source;
import io.github.gcphase.internal.core.engine.Status;
import java.util.function.Supplier;

/** A log that has been read to its end. */
record EndedSource(Supplier<Status> latestStatus) implements Source {
  @Override
  public Status currentStatus() {
    return latestStatus.get();
  }

  @Override
  public void drain(long now) {}

  @Override
  public Detail detail() {
    return Detail.FULL;
  }

  @Override
  public void setDetail(Detail detail) {
    throw new UnsupportedOperationException("a replay's detail cannot change");
  }

  @Override
  public void close() {}
}
