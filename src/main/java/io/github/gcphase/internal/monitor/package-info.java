/**
 * Wires the local source, the engine and the beans into the one monitor that a JVM has. Used by the
 * library's entry and by the agent.
 */
@NullMarked
package io.github.gcphase.internal.monitor;

import org.jspecify.annotations.NullMarked;
