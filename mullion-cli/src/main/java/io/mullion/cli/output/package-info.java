/** Results as a table, CSV or JSON Lines. */
@NullMarked
package io.mullion.cli.output;

import org.jspecify.annotations.NullMarked;
