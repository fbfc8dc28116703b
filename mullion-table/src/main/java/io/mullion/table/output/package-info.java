/** Writes results, late rows and bad rows, to files, streams and topics. */
@NullMarked
package io.mullion.table.output;

import org.jspecify.annotations.NullMarked;
