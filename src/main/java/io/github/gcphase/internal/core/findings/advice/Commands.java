package io.github.gcphase.internal.core.findings.advice;

import io.github.gcphase.internal.core.event.Collector;
import io.github.gcphase.internal.core.findings.evidence.JvmSettings;

/**
 * The commands that find the code behind a finding.
 *
 * @param running false where the JVM may have ended by the time that the advice is read
 * @param sampled whether the finding has the result of a sample already
 */
record Commands(JvmSettings jvm, boolean running, boolean sampled) {
  /** Returns a sentence on the gcphase command that samples with JFR, or else on a profiler. */
  String sample(String option, String shows) {
    if (sampled) {
      return "The finding's suspects show " + shows + ".";
    }
    if (!jvm.isHotSpot() || (jvm.info().feature() > 0 && !jvm.isAtLeast(8))) {
      return "A profiler shows " + shows + ".";
    }
    return run("gcphase diagnose " + pid() + " " + option, shows) + ".";
  }

  /**
   * Returns a sentence on a diagnostic command. All of those that advice names need a safepoint.
   */
  String jcmd(String command, String shows) {
    return run("jcmd " + pid() + " " + command, shows) + "; it stops the JVM while it runs.";
  }

  String heapDump(String shows) {
    return jcmd(jvm.is(Collector.OPENJ9) ? "Dump.heap FILE" : "GC.heap_dump FILE", shows);
  }

  private String run(String command, String shows) {
    return (running ? "Run " : "The next time that it happens, run ")
        + command
        + " to see "
        + shows;
  }

  private String pid() {
    return running && jvm.info().pid() > 0 ? Long.toString(jvm.info().pid()) : "PID";
  }
}
