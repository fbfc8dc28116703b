package io.mullion.table.parquet;

import io.mullion.table.error.Text;
import io.mullion.table.input.TypedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Decodes some columns of one row group after another, in slices of rows. Not thread-safe.
 *
 * <p>A slice ends where a page of any of the columns does, so the reader holds one page and one dictionary for each
 * column, however large the row group is.
 */
final class RowGroupReader implements TypedFile.SliceReader {
    /** The most rows that a slice has. */
    static final int MAX_SLICE = 4096;

    private final ParquetFile file;
    private final List<ColumnDecoder> decoders = new ArrayList<>();
    private int group;
    private long rowsLeft;

    RowGroupReader(ParquetFile file, List<ParquetColumn> columns) {
        this.file = file;
        for (ParquetColumn column : columns) {
            decoders.add(new ColumnDecoder(file, column));
        }
    }

    @Override
    public void open(int rowGroup) {
        group = rowGroup;
        rowsLeft = file.rows(rowGroup);
        if (rowsLeft == 0) {
            return;
        }
        List<ThriftStruct> chunks = file.chunks(rowGroup);
        for (ColumnDecoder decoder : decoders) {
            try {
                decoder.open(chunks.get(decoder.column.chunk), rowsLeft);
            } catch (ParquetException e) {
                throw placed(e, decoder);
            }
        }
    }

    @Override
    public int next() throws IOException {
        if (rowsLeft == 0) {
            return 0;
        }
        int rows = (int) Math.min(rowsLeft, MAX_SLICE);
        int i = 0;
        try {
            for (; i < decoders.size(); i++) {
                rows = Math.min(rows, decoders.get(i).rowsAtHand());
            }
            for (i = 0; i < decoders.size(); i++) {
                decoders.get(i).decode(rows);
            }
        } catch (ParquetException e) {
            throw placed(e, decoders.get(i));
        }
        rowsLeft -= rows;
        return rows;
    }

    @Override
    public ParquetVector vector(int index) {
        return decoders.get(index).vector;
    }

    private ParquetException placed(ParquetException e, ColumnDecoder decoder) {
        return e.in("column " + Text.quote(decoder.column.name()) + ", row group " + (group + 1) + " of "
                + file.rowGroups());
    }
}
