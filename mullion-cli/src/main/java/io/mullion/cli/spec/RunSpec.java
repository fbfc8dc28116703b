package io.mullion.cli.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a run was asked to do, checked.
 *
 * @param watermarks null if rows count as sorted by time
 */
public record RunSpec(
        InputSpec input,
        Windowing windowing,
        @Nullable WatermarkSpec watermarks,
        List<AggSpec> aggregates,
        OutputSpec output,
        Durability durability) {

    /** The file name that stands for standard input or standard output. */
    public static final String STANDARD_STREAM = "-";

    /** Whether all rows are read and sorted by time before the first reaches a window. */
    public boolean sortsRows() {
        return watermarks == null
                && windowing.dependsOnOrder()
                && input.columns().time() != null;
    }

    /** Whether no window fires before the last row is in, so that rows may come in any order. */
    public boolean holdsAllWindows() {
        return watermarks == null && !windowing.dependsOnOrder();
    }
}
