/** One rule for each finding code: evidence in, severity and summary out. No rule calls another. */
@NullMarked
package io.github.gcphase.internal.core.findings.rules;

import org.jspecify.annotations.NullMarked;
