/** Programs to read and copy. */
@NullMarked
package io.mullion.examples;

import org.jspecify.annotations.NullMarked;
