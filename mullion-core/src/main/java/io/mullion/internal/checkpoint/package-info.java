/** What a checkpoint holds, and what the core asks of the place that keeps it. */
@NullMarked
package io.mullion.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
