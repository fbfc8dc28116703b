/** Stores users' values with Kryo. */
@NullMarked
package io.mullion.checkpoint.internal.codec;

import org.jspecify.annotations.NullMarked;
