/** Windows, and what a window yields when it fires. */
@NullMarked
package io.mullion.windows;

import org.jspecify.annotations.NullMarked;
