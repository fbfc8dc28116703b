package io.mullion.cli.spec;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a run was asked to do, checked.
 *
 * @param outOfOrder how far the watermark trails the newest row; null if rows count as sorted by time
 */
public record RunSpec(
        InputSpec input,
        Windowing windowing,
        @Nullable Duration outOfOrder,
        List<AggSpec> aggregates,
        OutputSpec output) {

    /** The file name that stands for standard input or standard output. */
    public static final String STANDARD_STREAM = "-";
}
