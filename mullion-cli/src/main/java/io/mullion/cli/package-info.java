/** The entry point of the command. */
@NullMarked
package io.mullion.cli;

import org.jspecify.annotations.NullMarked;
