/** JSON: Jackson as its general parser, and a scanner for plain rows. */
@NullMarked
package io.mullion.table.json;

import org.jspecify.annotations.NullMarked;
