/** Files and pipes, read into rows beside the engine. */
@NullMarked
package io.mullion.cli.input;

import org.jspecify.annotations.NullMarked;
