/**
 * Runs saved GC logs and JFR recordings through the model. A log passes five stages, which {@code
 * LogReader} joins: open, unwrap, split by JVM, order, and parse.
 */
@NullMarked
package io.github.gcphase.internal.tools.replay;

import org.jspecify.annotations.NullMarked;
