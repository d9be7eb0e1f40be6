/** Splits lines by JVM, and puts those of each JVM in the order in which it logged them. */
@NullMarked
package io.github.gcphase.internal.tools.replay.order;

import org.jspecify.annotations.NullMarked;
