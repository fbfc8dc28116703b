/** A Flink job that uses Mullion's windows. Start at {@link io.mullion.examples.flink.Takings}. */
@NullMarked
package io.mullion.examples.flink;

import org.jspecify.annotations.NullMarked;
