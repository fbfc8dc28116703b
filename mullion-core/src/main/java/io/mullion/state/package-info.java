/** State that triggers and window functions keep for a key, or for a key and a window. */
@NullMarked
package io.mullion.state;

import org.jspecify.annotations.NullMarked;
