/** Logs, in which each line is a row: those that a pattern describes, access logs and logfmt. */
@NullMarked
package io.mullion.table.log;

import org.jspecify.annotations.NullMarked;
