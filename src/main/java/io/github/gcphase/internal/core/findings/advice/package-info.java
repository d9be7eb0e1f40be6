/** One consistent set of changes for a JVM, from all of its findings and its limits. */
@NullMarked
package io.github.gcphase.internal.core.findings.advice;

import org.jspecify.annotations.NullMarked;
