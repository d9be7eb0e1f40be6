/**
 * Measured facts of one life of a JVM: time lost by cause, and the use, limit and trend of each
 * memory area.
 */
@NullMarked
package io.github.gcphase.internal.core.findings.evidence;

import org.jspecify.annotations.NullMarked;
