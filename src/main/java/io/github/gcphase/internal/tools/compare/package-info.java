/**
 * The {@code compare} command: two runs side by side, and which differences are larger than the
 * runs' own variation.
 */
@NullMarked
package io.github.gcphase.internal.tools.compare;

import org.jspecify.annotations.NullMarked;
