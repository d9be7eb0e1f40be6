package io.github.gcphase.bench;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.openjdk.jmc.common.util.IPreferenceValueProvider;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;
import org.openjdk.jmc.flightrecorder.memleak.ReferenceTreeObject;
import org.openjdk.jmc.flightrecorder.rules.IResult;
import org.openjdk.jmc.flightrecorder.rules.ResultProvider;
import org.openjdk.jmc.flightrecorder.rules.RuleRegistry;
import org.openjdk.jmc.flightrecorder.rules.Severity;
import org.openjdk.jmc.flightrecorder.rules.jdk.memory.IncreasingLiveSetRule;
import org.openjdk.jmc.flightrecorder.rules.util.RulesToolkit;

/** The ids of JMC's rules that warned, and that only informed, about one flight recording. */
record JmcRules(Set<String> warned, Set<String> informed) {
  /** The rules that count as naming each cause. JMC has none for the other codes. */
  private static final Map<String, Set<String>> BY_CODE =
      Map.of(
          "LIVE_SET_GROWING", Set.of("IncreasingLiveSet"),
          "HEAP_TOO_SMALL", Set.of("GcFreedRatio"),
          "OUT_OF_MEMORY", Set.of("Errors", "FullGc"),
          "EVACUATION_FAILURE", Set.of("FullGc", "GcStall"),
          "ALLOCATION_STALL", Set.of("GcStall"),
          "METASPACE_PRESSURE", Set.of("IncreasingMetaSpaceLiveSet", "MetaspaceOom", "ClassLeak"),
          "EXPLICIT_GC", Set.of("SystemGc"),
          "LONG_VM_OPERATION", Set.of("VMOperations"),
          "REFERENCE_PROCESSING", Set.of("FinalizersRun"),
          "LONG_PAUSE", Set.of("LongGcPause"));

  private static final Set<String> SYMPTOMS = Set.of("GcPauseRatio", "HighGc");

  static JmcRules evaluate(Path recording) throws Exception {
    JmcRules rules = new JmcRules(new TreeSet<>(), new TreeSet<>());
    var events = JfrLoaderToolkit.loadEvents(recording.toFile());
    for (var entry :
        RulesToolkit.evaluateParallel(RuleRegistry.getRules(), events, null, 1).entrySet()) {
      Severity severity = entry.getValue().get().getSeverity();
      if (severity == Severity.WARNING || severity == Severity.INFO) {
        (severity == Severity.WARNING ? rules.warned : rules.informed).add(entry.getKey().getId());
      }
    }
    return rules;
  }

  /**
   * Returns the main leak candidate and its whole reference chain, as a holder; the rule names no
   * site. Empty if it has none.
   */
  static String leakSuspect(Path recording) throws Exception {
    var events = JfrLoaderToolkit.loadEvents(recording.toFile());
    var evaluation =
        new IncreasingLiveSetRule()
            .createEvaluation(
                events, IPreferenceValueProvider.DEFAULT_VALUES, new ResultProvider());
    evaluation.run();
    IResult result = evaluation.get();
    ReferenceTreeObject candidate = result.getResult(IncreasingLiveSetRule.LEAK_CANDIDATE);
    StringBuilder chain = new StringBuilder(candidate == null ? "" : "held by");
    for (ReferenceTreeObject link = candidate; link != null; link = link.getParent()) {
      chain.append(' ').append(link.toString(ReferenceTreeObject.FORMAT_FIELD));
    }
    return chain.toString();
  }

  boolean warnsAbout(String code) {
    return BY_CODE.getOrDefault(code, Set.of()).stream().anyMatch(warned::contains);
  }

  boolean mentions(String code) {
    return warnsAbout(code)
        || BY_CODE.getOrDefault(code, Set.of()).stream().anyMatch(informed::contains);
  }

  boolean warnsAboutGc() {
    return SYMPTOMS.stream().anyMatch(warned::contains)
        || BY_CODE.keySet().stream().anyMatch(this::warnsAbout);
  }
}
