/** The host that keeps state as live objects. */
@NullMarked
package io.mullion.internal.heap;

import org.jspecify.annotations.NullMarked;
