/**
 * The expressions of {@code --let}, {@code --filter}, {@code --agg} and {@code --having}: their grammar, types and
 * values.
 */
@NullMarked
package io.mullion.table.expr;

import org.jspecify.annotations.NullMarked;
