package io.mullion.table.source;

import io.mullion.connect.Source;
import io.mullion.table.input.InputNotes;
import io.mullion.table.row.Row;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Files or a topic, as rows. Closing it a second time does nothing. */
public interface RowSource extends Source<Row>, AutoCloseable {
    /** The header as it came, if originals are kept and the input has one; otherwise empty. */
    String header();

    /** What reading has brought to light so far. */
    InputNotes notes();

    /** The partition of the last poll's rows, or 0. */
    default int sequence() {
        return 0;
    }

    /** The share of the input that has been read, or NaN if nobody knows. */
    double share();

    /**
     * For an input that is {@linkplain ReplayedRows read again}, returns a position that survives the mending of bad
     * input after so many rows, or null if there is none.
     */
    default @Nullable Map<String, String> positionBeforeBadInput(long rows) {
        return null;
    }

    @Override
    void close();
}
