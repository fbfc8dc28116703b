package io.mullion.table.output;

import io.mullion.table.resume.RunPosition;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One way to write results. */
interface ResultLayout {
    /** Takes over {@code cells}, one {@linkplain io.mullion.table.value.Cells value} for each column. */
    void write(@Nullable Object[] cells) throws IOException;

    /** Passes on all that it has held back. */
    void flush() throws IOException;

    /** Passes on what it can without changing the output to come, and stores the rest. */
    default void save(RunPosition position) throws IOException {
        flush();
    }

    /** Writes all that is left, after the last result of a run that has not failed. */
    default void end() throws IOException {
        flush();
    }

    /** Frees what it holds, but for the destination. */
    default void close() throws IOException {}

    /** Writes what precedes the first result. */
    default void begin() throws IOException {}

    /** Takes the place of {@link #begin} in an output that was begun before {@link #save}. */
    default void resume(RunPosition position) {}
}
