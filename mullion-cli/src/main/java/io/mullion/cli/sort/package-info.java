/** A stable sort that spills to disk. */
@NullMarked
package io.mullion.cli.sort;

import org.jspecify.annotations.NullMarked;
