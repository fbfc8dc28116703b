/** Where algorithms and hosts meet: an algorithm knows one key at a time, and a host knows none of the algorithms. */
@NullMarked
package io.mullion.internal.seam;

import org.jspecify.annotations.NullMarked;
