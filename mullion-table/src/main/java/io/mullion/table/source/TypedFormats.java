package io.mullion.table.source;

import io.mullion.table.error.DataException;
import io.mullion.table.input.InputText;
import io.mullion.table.input.TypedFile;
import io.mullion.table.parquet.ParquetFile;
import io.mullion.table.spec.Dialect;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/** The formats whose columns have types. Their classes are loaded only when such a file is opened. */
final class TypedFormats {
    private TypedFormats() {}

    /** Returns the format of unpacked bytes, or null for text. An empty input counts as text, which has no rows. */
    static Dialect.@Nullable Format of(String name, BufferedInputStream bytes, Dialect dialect) throws IOException {
        Dialect.Format found = InputText.typedFormat(bytes);
        if (dialect.format() == Dialect.Format.PARQUET) {
            bytes.mark(1);
            boolean empty = bytes.read() < 0;
            bytes.reset();
            return empty ? null : dialect.format();
        }
        if (found != null && dialect.format() != null) {
            throw new DataException(name + " is not text, but a Parquet file. Leave "
                    + (dialect.log().pattern() != null ? "--pattern" : "--input-format") + " out.");
        }
        return found;
    }

    static TypedFile open(Dialect.Format format, FileChannel file) throws IOException {
        return switch (format) {
            case PARQUET -> new ParquetFile(file);
            case CSV, JSON, LOG -> throw new IllegalArgumentException(format + " is text");
        };
    }
}
