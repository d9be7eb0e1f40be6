package io.github.gcphase.internal.model;

/** What one of G1's young or mixed pauses did with humongous objects and cards. */
public record Evacuation(
    long humongousTotal,
    long humongousCandidates,
    long humongousReclaimed,
    long reclaimNanos,
    long regionsBefore,
    long regionsAfter,
    long dirtyCards,
    long scannedCards,
    long redirtiedCards) {
  public static final Evacuation NONE = new Evacuation(-1, -1, -1, -1, -1, -1, -1, -1, -1);
}
