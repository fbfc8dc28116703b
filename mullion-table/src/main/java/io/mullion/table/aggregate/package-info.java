/** The function behind {@code --agg}. */
@NullMarked
package io.mullion.table.aggregate;

import org.jspecify.annotations.NullMarked;
