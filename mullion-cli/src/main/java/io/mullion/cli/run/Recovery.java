package io.mullion.cli.run;

import io.mullion.cli.input.InputNotes;
import io.mullion.cli.resume.StopSignal;
import io.mullion.cli.resume.StoppedException;
import io.mullion.cli.row.Row;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The points at which a run lets {@link Checkpoints} act, in their order. The defaults are a run without any. */
interface Recovery {
    Recovery NONE = new Recovery() {};

    /** For a run without checkpoints that only a signal can end. */
    static Recovery until(StopSignal stop) {
        return new Recovery() {
            @Override
            public Consumer<List<Row>> eachBatch(Consumer<List<Row>> push) {
                return push.andThen(batch -> {
                    if (stop.isRaised()) {
                        throw new StoppedException("Stopped. The windows that were still open gave no result.");
                    }
                });
            }
        };
    }

    /** Goes on from the last checkpoint, if there is one. Returns null unless that run had finished. */
    default @Nullable InputNotes resume() {
        return null;
    }

    /** Wraps the step that gives a row to the engine. It is offered all rows from the first, resumed or not. */
    default Consumer<Row> eachRow(Consumer<Row> push) {
        return push;
    }

    /** Wraps a step that pushes many rows at once, as {@link #eachRow} wraps one that pushes a single row. */
    default Consumer<List<Row>> eachBatch(Consumer<List<Row>> push) {
        return push;
    }

    /** Called now and then while rows are read but none reaches the engine. */
    default void whileSorting() {}

    /** Called when the engine has all rows before some bad input, which is about to end the run. */
    default void atBadInput() {}

    default void beforeLastFiring() {}

    /** Called for each result, in the middle of a call into the engine. */
    default void duringLastFiring() {}

    /** Called when the outputs are complete. */
    default void atEnd(InputNotes notes) {}
}
