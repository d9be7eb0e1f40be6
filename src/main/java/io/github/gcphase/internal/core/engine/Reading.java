package io.github.gcphase.internal.core.engine;

import io.github.gcphase.Detail;
import io.github.gcphase.Timeline;
import io.github.gcphase.internal.core.findings.Diagnosis;
import io.github.gcphase.internal.core.model.Snapshot;
import java.util.function.Supplier;

/**
 * The model, its findings and its source at one instant.
 *
 * @param timeline builds the timeline, which is too large to be part of every reading
 */
public record Reading(
    Snapshot snapshot,
    FindingTable findings,
    Diagnosis diagnosis,
    Supplier<Timeline> timeline,
    Detail detail,
    Status currentStatus,
    Endings endings) {
  Reading with(Status status, Endings earlier) {
    return new Reading(snapshot, findings, diagnosis, timeline, detail, status, earlier);
  }
}
