/** Ties checkpoints to inputs that can be read again. */
@NullMarked
package io.mullion.cli.replay;

import org.jspecify.annotations.NullMarked;
