/** Arithmetic and argument checks that every layer shares. */
@NullMarked
package io.mullion.internal.util;

import org.jspecify.annotations.NullMarked;
