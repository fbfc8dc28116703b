package io.mullion.table.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows as a Parquet file, compressed with snappy. The same rows give the same bytes. Not thread-safe.
 *
 * <p>It holds one row group in memory. A decimal column has one scale for the whole file, so if any column is
 * {@linkplain ParquetField.Type#EXACT exact}, the rows wait in a temporary file until the last has shown what it needs.
 * No reader loses by that, since a Parquet file cannot be read before its end is written.
 */
public final class ParquetWriter implements Closeable {
    private final OutputStream out;
    private final List<ParquetField> fields;
    private final @Nullable ExactRange[] ranges;
    private final @Nullable RowSpool spool;
    private @Nullable RowGroupWriter groups;

    /** The stream stays the caller's to close. */
    public ParquetWriter(OutputStream out, List<ParquetField> fields, Path temporaryFolder) throws IOException {
        this.out = out;
        this.fields = List.copyOf(fields);
        this.ranges = new ExactRange[fields.size()];
        boolean anyExact = false;
        for (int i = 0; i < ranges.length; i++) {
            if (fields.get(i).type() == ParquetField.Type.EXACT) {
                ranges[i] = new ExactRange();
                anyExact = true;
            }
        }
        this.spool = anyExact ? new RowSpool(this.fields, temporaryFolder) : null;
    }

    /** Takes a value for each field, of the class that its type names. Keeps no hold of the array. */
    public void write(@Nullable Object[] row) throws IOException {
        if (row.length != ranges.length) {
            throw new IllegalArgumentException("A row has " + row.length + " values for " + ranges.length + " fields");
        }
        if (spool == null) {
            groups().add(row);
            return;
        }
        for (int i = 0; i < row.length; i++) {
            ExactRange range = ranges[i];
            if (range != null && row[i] instanceof BigDecimal number) {
                range.add(number);
            }
        }
        spool.add(row);
    }

    /** Whether {@link #write} writes only to the temporary file. */
    public boolean spools() {
        return spool != null;
    }

    /** Completes the file. Returns the names of the exact columns that became text, since no number holds them. */
    public List<String> finish() throws IOException {
        if (spool != null) {
            spool.copyTo(groups());
        }
        groups().finish();
        List<String> tooLong = new ArrayList<>();
        for (int i = 0; i < ranges.length; i++) {
            if (ranges[i] != null && stored(i).type() == ParquetField.Type.TEXT) {
                tooLong.add(fields.get(i).name());
            }
        }
        return tooLong;
    }

    private RowGroupWriter groups() throws IOException {
        if (groups == null) {
            groups = new RowGroupWriter(
                    out,
                    IntStream.range(0, ranges.length).mapToObj(this::stored).toList());
        }
        return groups;
    }

    private StoredField stored(int index) {
        ParquetField field = fields.get(index);
        ExactRange range = ranges[index];
        return range == null ? new StoredField(field.name(), field.type()) : range.field(field.name());
    }

    /**
     * Frees the temporary file. Without {@link #finish}, the output has no footer, and no reader takes it for whole.
     */
    @Override
    public void close() throws IOException {
        if (spool != null) {
            spool.close();
        }
    }
}
