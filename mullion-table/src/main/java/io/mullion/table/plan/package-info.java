/** Turns the flags that name columns into what is computed for each row, each window and each result. */
@NullMarked
package io.mullion.table.plan;

import org.jspecify.annotations.NullMarked;
