/** Times and exact numbers, from text and back. */
@NullMarked
package io.mullion.table.value;

import org.jspecify.annotations.NullMarked;
