/** Attaching to another JVM without harming a process that is none. Used by commands only. */
@NullMarked
package io.github.gcphase.internal.attach;

import org.jspecify.annotations.NullMarked;
