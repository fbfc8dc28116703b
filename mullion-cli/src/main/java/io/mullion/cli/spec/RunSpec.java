package io.mullion.cli.spec;

import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.OutputSpec;
import io.mullion.table.spec.ResultProgram;
import io.mullion.table.spec.RulesVersion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a run was asked to do, checked.
 *
 * @param watermarks null if rows count as sorted by time
 * @param exact whether no percentile or distinct count may be an estimate
 * @param threads how many may parse and convert rows
 */
public record RunSpec(
        SourceSpec source,
        InputSpec input,
        WindowingSpec windowing,
        @Nullable WatermarkSpec watermarks,
        ResultProgram results,
        boolean exact,
        OutputSpec output,
        Durability durability,
        WatchSpec watch,
        int threads) {

    public RulesVersion rules() {
        return input.rules();
    }

    /** Returns the same run on other files. */
    public RunSpec reading(List<String> files) {
        return new RunSpec(
                source,
                input.withFiles(files),
                windowing,
                watermarks,
                results,
                exact,
                output,
                durability,
                watch,
                threads);
    }

    /** Whether rows have a time. Without {@code --time}, a Kafka record's timestamp serves, unless the topic is endless
     * and no flag needs a time. */
    public boolean hasTime() {
        return input.columns().time() != null
                || (source.topic() != null
                        && !windowing.processingTime()
                        && (source.untilEnd() || watermarks != null || windowing.needsTime()));
    }

    private boolean takesRowsAsTheyCome() {
        return watermarks != null || windowing.processingTime();
    }

    /** Whether all rows are read and sorted by time before the first reaches a window. */
    public boolean sortsRows() {
        return !takesRowsAsTheyCome() && windowing.needsSortedRows() && hasTime();
    }

    /** Whether no window fires before the last row is in, so that rows may come in any order. */
    public boolean holdsAllWindows() {
        return !takesRowsAsTheyCome() && !windowing.needsSortedRows();
    }

    /** Whether a resumed run reads its input again from the start, and passes over the rows that it has had. */
    public boolean readsAgain() {
        return sortsRows() || (source.topic() == null && !source.isEndless());
    }

    /** Whether no result appears before the input has ended. */
    public boolean waitsForTheEnd() {
        return holdsAllWindows() || sortsRows();
    }
}
