/** CSV: the search for its header, FastCSV as its general parser, and a scanner for plain rows. */
@NullMarked
package io.mullion.table.csv;

import org.jspecify.annotations.NullMarked;
