/** What the parts of a run need in order to stop, and to go on from a checkpoint. */
@NullMarked
package io.mullion.table.resume;

import org.jspecify.annotations.NullMarked;
