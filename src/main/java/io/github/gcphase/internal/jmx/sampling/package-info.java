/** Finds the code behind a finding with JFR: leak suspects, allocation sites and callers. */
@NullMarked
package io.github.gcphase.internal.jmx.sampling;

import org.jspecify.annotations.NullMarked;
