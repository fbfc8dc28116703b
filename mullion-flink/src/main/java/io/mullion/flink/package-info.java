/** Mullion's windows in a Flink job. Start at {@link io.mullion.flink.Mullion#on}. */
@NullMarked
package io.mullion.flink;

import org.jspecify.annotations.NullMarked;
