package io.mullion.cli.source;

import io.mullion.cli.input.Feed;
import io.mullion.cli.resume.RunPosition;
import java.util.function.Supplier;

/** Files or a topic. Without checkpoints, none of the methods that take a position is called. */
public interface RowSource extends Feed {
    /** Returns how these rows move the watermark. It is called once, before the first row and any resume. */
    EventTime eventTime(Supplier<Watermarks> rules);

    /** The partition of the last batch, or 0. */
    default int sequence() {
        return 0;
    }

    /** The share of the input that has been read, or NaN if nobody knows. */
    double share();

    /** Stores where the run is. */
    void save(RunPosition position);

    /** A number that changes whenever {@link #save} would store something else. */
    long version();

    /** Stores a place that survives the mending of bad input after so many rows. Tells whether it could. */
    boolean saveBeforeBadInput(long rows, RunPosition position);

    /** Refuses input other than that from which a run took so many rows. Returns how many of them will come again. */
    long resume(long rows, RunPosition position);
}
