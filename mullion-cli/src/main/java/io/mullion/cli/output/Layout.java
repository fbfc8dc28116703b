package io.mullion.cli.output;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One way to write results. */
interface Layout {
    /** Takes over {@code cells}, one for each column; null is a missing value. */
    void write(@Nullable String[] cells) throws IOException;

    /** Passes on all that it has held back. */
    void flush() throws IOException;
}
