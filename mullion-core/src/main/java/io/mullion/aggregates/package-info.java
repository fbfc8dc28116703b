/** Ready-made aggregate functions. */
@NullMarked
package io.mullion.aggregates;

import org.jspecify.annotations.NullMarked;
