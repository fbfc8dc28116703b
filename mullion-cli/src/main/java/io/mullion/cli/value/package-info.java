/** Times and exact numbers, from text and back. */
@NullMarked
package io.mullion.cli.value;

import org.jspecify.annotations.NullMarked;
