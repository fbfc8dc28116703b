/** Files and pipes as sources of rows, in whichever format they are. */
@NullMarked
package io.mullion.table.source;

import org.jspecify.annotations.NullMarked;
