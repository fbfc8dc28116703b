/** What the core asks of the library that turns users' values into bytes. */
@NullMarked
package io.mullion.internal.codec;

import org.jspecify.annotations.NullMarked;
