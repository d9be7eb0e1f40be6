/**
 * Opens a SOURCE for every command that reads one: GC logs and JFR recordings, records, or a
 * running JVM. Whatever it is, the command gets one {@link
 * io.github.gcphase.internal.tools.sources.JvmHistory} for each JVM in it.
 */
@NullMarked
package io.github.gcphase.internal.tools.sources;

import org.jspecify.annotations.NullMarked;
