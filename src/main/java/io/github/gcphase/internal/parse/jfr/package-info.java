/** Turns the events of a JFR recording into those that the same JVM's GC log would give. */
@NullMarked
package io.github.gcphase.internal.parse.jfr;

import org.jspecify.annotations.NullMarked;
