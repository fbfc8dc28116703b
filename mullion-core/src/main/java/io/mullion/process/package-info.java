/** Functions that see a whole window, and functions with a life cycle and state. */
@NullMarked
package io.mullion.process;

import org.jspecify.annotations.NullMarked;
