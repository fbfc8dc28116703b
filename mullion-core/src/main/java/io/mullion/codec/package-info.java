/** How values are copied, and turned into bytes and back. */
@NullMarked
package io.mullion.codec;

import org.jspecify.annotations.NullMarked;
