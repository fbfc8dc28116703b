/** What ties a checkpoint to the command that took it. */
@NullMarked
package io.mullion.cli.resume;

import org.jspecify.annotations.NullMarked;
