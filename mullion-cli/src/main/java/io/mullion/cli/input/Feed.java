package io.mullion.cli.input;

import io.mullion.cli.row.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a run, as they come. */
public interface Feed extends AutoCloseable {
    /** Waits a moment for rows, and may return none. Null is the end, after which it must not be called again. */
    @Nullable
    List<Row> next();

    /** The header as it came, if originals are kept and the input has one; otherwise empty. */
    String header();

    /** What reading has brought to light so far. */
    InputNotes notes();

    @Override
    void close();
}
