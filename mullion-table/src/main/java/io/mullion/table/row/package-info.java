/** What the command keeps of an input row. */
@NullMarked
package io.mullion.table.row;

import org.jspecify.annotations.NullMarked;
