package io.github.gcphase.internal.core.engine;

import io.github.gcphase.Detail;
import java.util.function.Supplier;

/** A source that has no further events, such as a log that has been read to its end. */
public record EndedSource(Detail detail, Supplier<Status> latestStatus) implements Source {
  @Override
  public Status currentStatus() {
    return latestStatus.get();
  }

  @Override
  public void drain(long now) {}

  @Override
  public void setDetail(Detail wanted) {
    throw new UnsupportedOperationException(
        "no running JVM is monitored, so the detail cannot change");
  }

  @Override
  public void close() {}
}
