/**
 * Diagnoses the JVM in four steps, each a package: {@code evidence} measures, {@code rules} assess,
 * {@code episodes} start and clear, and {@code advice} says what to change. {@code FindingTracker}
 * connects them.
 */
@NullMarked
package io.github.gcphase.internal.core.findings;

import org.jspecify.annotations.NullMarked;
