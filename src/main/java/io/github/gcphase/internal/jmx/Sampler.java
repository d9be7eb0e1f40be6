package io.github.gcphase.internal.jmx;

/**
 * The bean's sample operations. A sample that cannot be taken returns text that starts with {@code
 * Not sampled: }. The defaults are for a bean that has no running JVM behind it.
 */
public interface Sampler {
  Sampler NONE = new Sampler() {};

  /** The longest sample of sites, and the longest leak sampling. */
  int MAX_SECONDS = 60;

  long MAX_LEAK_SECONDS = 7 * 24 * 3600;

  String LEAK_STARTED = "Leak sampling has started";
  String NOT_SAMPLED = "Not sampled: ";
  String NO_JVM = NOT_SAMPLED + "there is no running JVM to sample. Use the agent or serve.\n";

  default String cost() {
    return "";
  }

  default String startLeakSampling(long seconds) {
    return NO_JVM;
  }

  default String stopLeakSampling() {
    return NO_JVM;
  }

  default String leakSuspects() {
    return NO_JVM;
  }

  default String compareClassHistograms() {
    return NO_JVM;
  }

  default String allocationSites(int seconds) {
    return NO_JVM;
  }

  default String humongousSites(int seconds) {
    return NO_JVM;
  }

  default String explicitGcCallers(int seconds) {
    return NO_JVM;
  }
}
