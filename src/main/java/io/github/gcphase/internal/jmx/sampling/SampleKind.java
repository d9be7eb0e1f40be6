package io.github.gcphase.internal.jmx.sampling;

import io.github.gcphase.internal.core.engine.Engine;
import java.util.List;

/** The samples, and the findings whose code each can name. */
enum SampleKind {
  LEAK,
  ALLOCATION,
  HUMONGOUS,
  EXPLICIT_GC;

  List<String> codes() {
    return switch (this) {
      case LEAK -> List.of("LIVE_SET_GROWING");
      case ALLOCATION -> List.of("GC_OVERHEAD", "ALLOCATION_STALL");
      case HUMONGOUS -> List.of("HUMONGOUS_CHURN");
      case EXPLICIT_GC -> List.of("EXPLICIT_GC");
    };
  }

  /** Passes a result on to the findings and the record. */
  void publish(Engine engine, SampleResult result) {
    String nameInRecord =
        switch (this) {
          case LEAK -> "leakSuspects";
          case ALLOCATION -> "allocationSites";
          case HUMONGOUS -> "humongousSites";
          case EXPLICIT_GC -> "explicitGcCallers";
        };
    engine.setSample(nameInRecord, result.text());
    codes().forEach(code -> engine.setSuspects(code, result.suspect()));
  }
}
