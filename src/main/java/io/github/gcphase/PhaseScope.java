package io.github.gcphase;

/** A running phase of an application's own collector. Any thread may use it. */
public interface PhaseScope extends AutoCloseable {
  /**
   * Reports progress from 0 to 100. What is shown never falls and stays under 100; NaN is ignored.
   */
  void setPercent(double percent);

  /** Ends the phase and records its time. A second call does nothing. */
  @Override
  void close();
}
