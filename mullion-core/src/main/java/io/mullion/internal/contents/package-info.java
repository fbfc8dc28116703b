/** The kinds of window contents: an accumulator, a buffer, a buffer with an evictor, and a queue of partial results. */
@NullMarked
package io.mullion.internal.contents;

import org.jspecify.annotations.NullMarked;
