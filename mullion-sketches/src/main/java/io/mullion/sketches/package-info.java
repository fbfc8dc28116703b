/** Distinct counts and quantiles: exact, or for large windows with a stated error in bounded memory. */
@NullMarked
package io.mullion.sketches;

import org.jspecify.annotations.NullMarked;
