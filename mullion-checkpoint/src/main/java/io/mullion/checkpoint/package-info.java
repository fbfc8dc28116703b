/** Checkpoints in a folder. Start at {@link io.mullion.checkpoint.CheckpointFolder}. */
@NullMarked
package io.mullion.checkpoint;

import org.jspecify.annotations.NullMarked;
