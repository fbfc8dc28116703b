package io.mullion.table.source;

import io.mullion.table.error.DataException;
import io.mullion.table.input.InputText;
import io.mullion.table.input.TypedFile;
import io.mullion.table.parquet.ParquetFile;
import io.mullion.table.spec.Dialect;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The formats whose columns have types. Their classes are loaded only when such a file is opened. */
final class TypedFormats {
    private TypedFormats() {}

    /**
     * Returns the format of unpacked bytes, or null for text. An empty input counts as text, which has no rows, unless
     * it is named as Parquet: that is what a writer leaves that has failed, or has yet to write its first row group.
     */
    static Dialect.@Nullable Format of(String name, BufferedInputStream bytes, Dialect dialect) throws IOException {
        Dialect.Format found = InputText.typedFormat(bytes);
        if (name.toLowerCase(Locale.ROOT).endsWith(".parquet") && isEmpty(bytes)) {
            return Dialect.Format.PARQUET;
        }
        if (dialect.format() == Dialect.Format.PARQUET) {
            return isEmpty(bytes) ? null : dialect.format();
        }
        if (found != null && dialect.format() != null) {
            throw new DataException(name + " is not text, but a Parquet file. Leave "
                    + (dialect.log().pattern() != null ? "--pattern" : "--input-format") + " out.");
        }
        return found;
    }

    private static boolean isEmpty(BufferedInputStream bytes) throws IOException {
        bytes.mark(1);
        boolean empty = bytes.read() < 0;
        bytes.reset();
        return empty;
    }

    static TypedFile open(Dialect.Format format, FileChannel file) throws IOException {
        return switch (format) {
            case PARQUET -> new ParquetFile(file);
            case CSV, JSON, LOG -> throw new IllegalArgumentException(format + " is text");
        };
    }
}
