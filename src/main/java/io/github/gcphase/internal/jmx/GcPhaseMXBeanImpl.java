package io.github.gcphase.internal.jmx;

import static io.github.gcphase.internal.core.event.Units.UNKNOWN;

import com.google.common.collect.Maps;
import io.github.gcphase.CollectionSummary;
import io.github.gcphase.Detail;
import io.github.gcphase.Finding;
import io.github.gcphase.GcPhaseMXBean;
import io.github.gcphase.GcState;
import io.github.gcphase.LiveSetTrend;
import io.github.gcphase.PhaseTiming;
import io.github.gcphase.Timeline;
import io.github.gcphase.internal.core.engine.Engine;
import io.github.gcphase.internal.core.engine.Reading;
import io.github.gcphase.internal.core.event.Stat;
import io.github.gcphase.internal.core.event.Units;
import io.github.gcphase.internal.core.model.CompletedCollection;
import io.github.gcphase.internal.core.model.Snapshot;
import io.github.gcphase.internal.core.text.PhaseTree;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Maps a {@link Reading} to the bean's attributes and operations. */
public final class GcPhaseMXBeanImpl implements GcPhaseMXBean {
  private static final String NOTHING_YET = "No collection has finished yet.\n";
  private static final Map<String, PhaseTiming> NO_TIMINGS = Map.of();

  private final Supplier<Reading> readings;
  private final Consumer<Detail> details;
  private final Sampler sampler;

  GcPhaseMXBeanImpl(Supplier<Reading> readings, Consumer<Detail> details, Sampler sampler) {
    this.sampler = sampler;
    this.readings = readings;
    this.details = details;
  }

  /** Returns a bean that drains the source at each call. */
  public static GcPhaseMXBean of(Engine engine) {
    return of(engine, Sampler.NONE);
  }

  public static GcPhaseMXBean of(Engine engine, Sampler sampler) {
    return new GcPhaseMXBeanImpl(engine::readForClient, engine::setDetail, sampler);
  }

  /** Returns a bean whose values never change. */
  public static GcPhaseMXBean of(Reading reading) {
    return new GcPhaseMXBeanImpl(
        () -> reading,
        detail -> {
          throw new UnsupportedOperationException("a reading cannot change");
        },
        Sampler.NONE);
  }

  @Override
  public Map<String, Finding> getFindings() {
    return readings.get().findings().byCode();
  }

  @Override
  public long getFindingCount() {
    return readings.get().findings().alertCount();
  }

  @Override
  public int getFindingSeverity() {
    return readings.get().findings().severity();
  }

  @Override
  public String getFindingCodes() {
    return readings.get().findings().codes();
  }

  @Override
  public String getTopFinding() {
    return readings.get().findings().top();
  }

  @Override
  public GcState getState() {
    return snapshot().now().state();
  }

  @Override
  public int getStateCode() {
    return getState().code();
  }

  @Override
  public boolean isPaused() {
    return snapshot().now().paused();
  }

  @Override
  public String getCurrentPhase() {
    return snapshot().now().phase();
  }

  @Override
  public String getCurrentCause() {
    return snapshot().now().cause();
  }

  @Override
  public double getElapsedMillis() {
    return Units.millis(snapshot().now().elapsedNanos());
  }

  @Override
  public double getCurrentPauseMillis() {
    return Units.millis(snapshot().now().pauseNanos());
  }

  @Override
  public double getPercentComplete() {
    return snapshot().now().percent();
  }

  @Override
  public double getRemainingMillis() {
    return Units.millis(snapshot().now().remainingNanos());
  }

  @Override
  public long getCollectionCount() {
    return snapshot().collections();
  }

  @Override
  public long getFullCollectionCount() {
    return snapshot().fullCollections();
  }

  @Override
  public long getPauseCount() {
    return snapshot().pauses().count();
  }

  @Override
  public double getTotalPauseMillis() {
    return Units.millis(snapshot().pauses().nanos());
  }

  @Override
  public double getLongestPauseMillis() {
    return Units.millis(snapshot().pauses().longestNanos());
  }

  @Override
  public double getTotalPauseUserMillis() {
    return Units.millis(snapshot().stat(Stat.PAUSE_USER_NANOS));
  }

  @Override
  public double getTotalPauseSystemMillis() {
    return Units.millis(snapshot().stat(Stat.PAUSE_SYSTEM_NANOS));
  }

  @Override
  public long getOtherSafepointCount() {
    return snapshot().stat(Stat.OTHER_SAFEPOINTS);
  }

  @Override
  public double getTotalOtherSafepointMillis() {
    return Units.millis(snapshot().stat(Stat.OTHER_SAFEPOINT_NANOS));
  }

  @Override
  public double getTotalCpuThrottledMillis() {
    return Units.millis(snapshot().stat(Stat.THROTTLED_NANOS));
  }

  @Override
  public double getTotalConcurrentMillis() {
    return Units.millis(snapshot().stat(Stat.CONCURRENT_NANOS));
  }

  @Override
  public double getRecentPauseMaxMillis() {
    return Units.millis(snapshot().recent().maxNanos());
  }

  @Override
  public double getRecentPauseP50Millis() {
    return Units.millis(snapshot().recent().p50Nanos());
  }

  @Override
  public double getRecentPauseP99Millis() {
    return Units.millis(snapshot().recent().p99Nanos());
  }

  @Override
  public double getRecentPausePercent() {
    return snapshot().recent().percent();
  }

  @Override
  public long getRecentFullCollectionCount() {
    return snapshot().recent().fullCollections();
  }

  @Override
  public double getRecentTimeToSafepointMaxMillis() {
    return Units.millis(snapshot().recent().safepointMaxNanos());
  }

  @Override
  public long getLastGcId() {
    return last(CompletedCollection::gcId);
  }

  @Override
  public String getLastKind() {
    return lastText(last -> last.kind().name());
  }

  @Override
  public String getLastCause() {
    return lastText(CompletedCollection::cause);
  }

  @Override
  public double getLastDurationMillis() {
    return Units.millis(last(CompletedCollection::nanos));
  }

  @Override
  public double getLastPauseMillis() {
    return Units.millis(last(last -> last.pauses().nanos()));
  }

  @Override
  public double getLastLongestPauseMillis() {
    return Units.millis(last(last -> last.pauses().longestNanos()));
  }

  @Override
  public long getLastHeapBeforeBytes() {
    return last(CompletedCollection::heapBefore);
  }

  @Override
  public long getLastHeapAfterBytes() {
    return last(CompletedCollection::heapAfter);
  }

  @Override
  public long getLastHumongousTotal() {
    return snapshot().evacuation().humongousTotal();
  }

  @Override
  public long getLastHumongousCandidates() {
    return snapshot().evacuation().humongousCandidates();
  }

  @Override
  public long getLastHumongousReclaimed() {
    return snapshot().evacuation().humongousReclaimed();
  }

  @Override
  public double getLastHumongousReclaimMillis() {
    return Units.millis(snapshot().evacuation().reclaimNanos());
  }

  @Override
  public long getLastHumongousRegionsBefore() {
    return snapshot().evacuation().regionsBefore();
  }

  @Override
  public long getLastHumongousRegionsAfter() {
    return snapshot().evacuation().regionsAfter();
  }

  @Override
  public long getTotalHumongousReclaimed() {
    return snapshot().stat(Stat.HUMONGOUS_RECLAIMED);
  }

  @Override
  public long getTotalHumongousReclaimedBytes() {
    return snapshot().stat(Stat.HUMONGOUS_RECLAIMED_BYTES);
  }

  @Override
  public long getHumongousTriggeredCollectionCount() {
    return snapshot().stat(Stat.HUMONGOUS_TRIGGERED);
  }

  @Override
  public long getConcurrentMarkCount() {
    return snapshot().stat(Stat.MARKS);
  }

  @Override
  public long getConcurrentMarkAbortCount() {
    return snapshot().stat(Stat.MARK_ABORTS);
  }

  @Override
  public double getLastConcurrentMarkMillis() {
    return Units.millis(snapshot().mark().nanos());
  }

  @Override
  public String getLastConcurrentMarkCause() {
    return snapshot().mark().cause();
  }

  @Override
  public long getLastConcurrentMarkWorkers() {
    return snapshot().mark().workers();
  }

  @Override
  public long getLastConcurrentMarkTracedBytes() {
    return snapshot().mark().tracedBytes();
  }

  @Override
  public long getLastConcurrentMarkTargetBytes() {
    return snapshot().mark().targetBytes();
  }

  @Override
  public long getLastConcurrentMarkCardsCleaned() {
    return snapshot().mark().cardsCleaned();
  }

  @Override
  public long getLastDirtyCards() {
    return snapshot().evacuation().dirtyCards();
  }

  @Override
  public long getLastScannedCards() {
    return snapshot().evacuation().scannedCards();
  }

  @Override
  public long getLastRedirtiedCards() {
    return snapshot().evacuation().redirtiedCards();
  }

  @Override
  public long getEvacuationFailureCount() {
    return snapshot().stat(Stat.EVACUATION_FAILURES);
  }

  @Override
  public long getPinnedEvacuationFailureCount() {
    return snapshot().stat(Stat.PINNED_EVACUATION_FAILURES);
  }

  @Override
  public long getDegeneratedCollectionCount() {
    return snapshot().stat(Stat.DEGENERATED);
  }

  @Override
  public long getAllocationStallCount() {
    return snapshot().stat(Stat.STALLS);
  }

  @Override
  public double getTotalAllocationStallMillis() {
    return Units.millis(snapshot().stat(Stat.STALL_NANOS));
  }

  @Override
  public long getHeapMaxBytes() {
    return snapshot().jvm().maxHeapBytes();
  }

  @Override
  public long getHeapCommittedBytes() {
    return snapshot().resources().heapCommitted();
  }

  @Override
  public long getMetaspaceUsedBytes() {
    return snapshot().resources().metaspaceUsed();
  }

  @Override
  public long getTotalAllocatedBytes() {
    return snapshot().allocatedBytes();
  }

  @Override
  public long getTotalPromotedBytes() {
    return snapshot().stat(Stat.PROMOTED_BYTES);
  }

  @Override
  public long getLiveSetBytes() {
    return snapshot().liveSetBytes();
  }

  @Override
  public long getLiveSetGrowthBytesPerHour() {
    return readings.get().diagnosis().trend().growthBytesPerHour();
  }

  @Override
  public double getHeapFullInMillis() {
    LiveSetTrend trend = readings.get().diagnosis().trend();
    return trend.fullMillis() < 0
        ? UNKNOWN
        : Math.max(0, Math.rint(trend.fullMillis() - trend.latestMillis()));
  }

  @Override
  public String getLastEnding() {
    return readings.get().endings().last();
  }

  @Override
  public long getFullHeapEndingCount() {
    return readings.get().endings().fullHeapCount();
  }

  @Override
  public long getMillisSinceFullHeapEnding() {
    return readings.get().endings().millisSinceFullHeap();
  }

  @Override
  public String getCollector() {
    return snapshot().collector();
  }

  @Override
  public double getCpuLimit() {
    return snapshot().resources().cpuLimit();
  }

  @Override
  public String getGcFlags() {
    return snapshot().gcFlags();
  }

  @Override
  public Detail getDetail() {
    return readings.get().detail();
  }

  @Override
  public String getStatus() {
    return readings.get().currentStatus().text();
  }

  @Override
  public long getLostEventCount() {
    return snapshot().lostEvents();
  }

  @Override
  public void setDetail(Detail detail) {
    details.accept(detail);
  }

  @Override
  public Map<String, PhaseTiming> getLastPhaseTimings() {
    CompletedCollection last = snapshot().last();
    try {
      return last == null ? NO_TIMINGS : Maps.uniqueIndex(last.timings(), PhaseTiming::key);
    } catch (OutOfMemoryError e) {
      // No getter may throw, and only this one has to allocate.
      return NO_TIMINGS;
    }
  }

  @Override
  public String diagnose() {
    Reading reading = readings.get();
    String ending = reading.endings().last();
    return (ending.isEmpty() ? "" : ending + "\n") + reading.diagnosis().text();
  }

  @Override
  public String samplingCost() {
    return sampler.cost();
  }

  @Override
  public String startLeakSampling(long seconds) {
    return sampler.startLeakSampling(seconds);
  }

  @Override
  public String stopLeakSampling() {
    return sampler.stopLeakSampling();
  }

  @Override
  public String leakSuspects() {
    return sampler.leakSuspects();
  }

  @Override
  public String compareClassHistograms() {
    return sampler.compareClassHistograms();
  }

  @Override
  public String sampleAllocationSites(int seconds) {
    return sampler.allocationSites(seconds);
  }

  @Override
  public String sampleHumongousSites(int seconds) {
    return sampler.humongousSites(seconds);
  }

  @Override
  public String sampleExplicitGcCallers(int seconds) {
    return sampler.explicitGcCallers(seconds);
  }

  @Override
  public Timeline timeline() {
    return readings.get().timeline().get();
  }

  @Override
  public String describeLast() {
    return describe(snapshot().last());
  }

  @Override
  public String describeLongest() {
    return describe(snapshot().longest());
  }

  @Override
  public List<CollectionSummary> recentCollections(int limit) {
    return snapshot().history().reverse().stream()
        .limit(Math.max(0, limit))
        .map(CompletedCollection::summary)
        .toList();
  }

  private Snapshot snapshot() {
    return readings.get().snapshot();
  }

  private long last(ToLongFunction<CompletedCollection> figure) {
    CompletedCollection last = snapshot().last();
    return last == null ? UNKNOWN : figure.applyAsLong(last);
  }

  private String lastText(Function<CompletedCollection, String> text) {
    CompletedCollection last = snapshot().last();
    return last == null ? "" : text.apply(last);
  }

  private static String describe(@Nullable CompletedCollection collection) {
    return collection == null ? NOTHING_YET : PhaseTree.describe(collection.summary());
  }
}
