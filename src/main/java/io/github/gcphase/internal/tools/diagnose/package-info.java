/** The text of {@code diagnose} and of {@code replay}, which adds the figures in full. */
@NullMarked
package io.github.gcphase.internal.tools.diagnose;

import org.jspecify.annotations.NullMarked;
