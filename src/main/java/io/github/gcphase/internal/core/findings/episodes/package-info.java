/** Starts, holds and clears findings, and keeps their history. It is the only hysteresis. */
@NullMarked
package io.github.gcphase.internal.core.findings.episodes;

import org.jspecify.annotations.NullMarked;
