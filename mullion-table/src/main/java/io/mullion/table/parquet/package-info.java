/** Reads and writes Parquet files, without Hadoop. */
@NullMarked
package io.mullion.table.parquet;

import org.jspecify.annotations.NullMarked;
