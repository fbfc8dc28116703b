/** A stable sort that spills to disk. */
@NullMarked
package io.mullion.table.sort;

import org.jspecify.annotations.NullMarked;
