/** Turns an input into the lines that a JVM logged, without what other programs put around them. */
@NullMarked
package io.github.gcphase.internal.tools.replay.unwrap;

import org.jspecify.annotations.NullMarked;
