/** Joins a source to the model, and keeps the model fresh. Depends on the model alone. */
@NullMarked
package io.github.gcphase.internal.engine;

import org.jspecify.annotations.NullMarked;
