/** Results as a table, CSV or JSON Lines. */
@NullMarked
package io.mullion.table.output;

import org.jspecify.annotations.NullMarked;
