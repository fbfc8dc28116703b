/** Timestamps and watermarks. */
@NullMarked
package io.mullion.time;

import org.jspecify.annotations.NullMarked;
