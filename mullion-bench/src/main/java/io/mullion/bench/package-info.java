/** The benchmarks. {@link io.mullion.bench.Bench} starts each measurement in a JVM of its own. */
@NullMarked
package io.mullion.bench;

import org.jspecify.annotations.NullMarked;
