/** What the command keeps of an input row. */
@NullMarked
package io.mullion.cli.row;

import org.jspecify.annotations.NullMarked;
