/**
 * The Java agent: starts the monitor without delaying or disturbing the host. Depends on the
 * monitor and the options.
 */
@NullMarked
package io.github.gcphase.internal.agent;

import org.jspecify.annotations.NullMarked;
