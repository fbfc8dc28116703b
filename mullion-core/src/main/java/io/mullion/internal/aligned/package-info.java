/** The algorithms for windows on a grid, with their default trigger and no evictor. */
@NullMarked
package io.mullion.internal.aligned;

import org.jspecify.annotations.NullMarked;
