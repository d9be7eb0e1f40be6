/** Turns files, folders, archives and pipes into inputs that can be read more than once. */
@NullMarked
package io.github.gcphase.internal.tools.replay.open;

import org.jspecify.annotations.NullMarked;
