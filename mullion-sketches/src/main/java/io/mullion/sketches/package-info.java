/** Distinct counts and quantiles: exact for small windows, and with a stated error in bounded memory for large ones. */
@NullMarked
package io.mullion.sketches;

import org.jspecify.annotations.NullMarked;
