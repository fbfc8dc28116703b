/** Evictors, which remove elements from a window around a firing. */
@NullMarked
package io.mullion.evictors;

import org.jspecify.annotations.NullMarked;
