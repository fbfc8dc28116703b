package io.mullion.table.parquet;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Decodes the pages of one column into its vector: the levels into nulls, and the values between the nulls. */
final class ColumnDecoder {
    final ParquetColumn column;
    final ParquetVector vector;

    private final PageReader pages;
    private final int[] scratch = new int[RowGroupReader.MAX_SLICE];
    private @Nullable ParquetVector chunkDictionary;
    private int dictionarySize;

    private int rowsInPage;
    private @Nullable RunLengthDecoder levels;
    private ByteCursor plain = ByteCursor.allocate(0);
    /** With {@link #dictionary}, null while the page is plain. */
    private @Nullable RunLengthDecoder codes;

    private @Nullable ParquetVector dictionary;

    ColumnDecoder(ParquetFile file, ParquetColumn column) {
        this.column = column;
        this.vector = column.newVector(RowGroupReader.MAX_SLICE);
        this.pages = new PageReader(file, column);
    }

    void open(ThriftStruct chunk, long rows) {
        pages.open(chunk, rows);
        chunkDictionary = null;
        dictionarySize = 0;
        rowsInPage = 0;
    }

    /** How many rows can be decoded without another page. Reads one if that would be none. */
    int rowsAtHand() throws IOException {
        while (rowsInPage == 0) {
            PageReader.Page page = pages.next();
            if (page instanceof PageReader.DataPage data) {
                start(data);
            } else {
                readDictionary((PageReader.DictionaryPage) page);
            }
        }
        return rowsInPage;
    }

    private void readDictionary(PageReader.DictionaryPage page) {
        if (page.encoding() != Encodings.PLAIN && page.encoding() != Encodings.PLAIN_DICTIONARY) {
            throw Encodings.unknown(page.encoding());
        }
        int leastWidth = column.type.width() > 0 ? column.type.width() : Integer.BYTES;
        if (chunkDictionary != null
                || page.count() < 0
                || page.count() > page.values().remaining() / leastWidth) {
            throw ParquetException.damaged("a dictionary is malformed");
        }
        dictionarySize = page.count();
        chunkDictionary = column.newVector(dictionarySize);
        chunkDictionary.startSlice(null, dictionarySize);
        chunkDictionary.readPlain(page.values(), 0, dictionarySize);
    }

    private void start(PageReader.DataPage page) {
        rowsInPage = page.rows();
        levels = page.levels();
        codes = null;
        dictionary = null;
        ByteCursor values = page.values();
        int encoding = page.encoding();
        if (encoding == Encodings.RLE_DICTIONARY || encoding == Encodings.PLAIN_DICTIONARY) {
            // A page of nulls needs neither a dictionary nor the width of its codes.
            dictionary = chunkDictionary;
            codes = new RunLengthDecoder(values, values.remaining() == 0 ? 0 : values.readByte(), dictionarySize);
        } else if (column.type.physical() == PhysicalType.BOOLEAN) {
            dictionary = BooleanVector.FALSE_AND_TRUE;
            codes = switch (encoding) {
                case Encodings.PLAIN -> RunLengthDecoder.ofPlainBits(values);
                case Encodings.RLE ->
                    new RunLengthDecoder(values.slice(values.remaining() == 0 ? 0 : values.readInt()), 1, 2);
                default -> throw Encodings.unknown(encoding);
            };
        } else {
            plain = encoding == Encodings.PLAIN
                    ? values
                    : RareEncodings.toPlain(encoding, values, column.type, rowsInPage);
        }
    }

    void decode(int rows) {
        rowsInPage -= rows;
        vector.startSlice(dictionary, rows);
        if (levels == null || levels.skipRepeated(column.definedLevel, rows)) {
            vector.clearNulls();
            readValues(0, rows);
            return;
        }
        levels.read(scratch, 0, rows);
        vector.setNulls(scratch, column.definedLevel, rows);
        for (int from = 0; from < rows; ) {
            int to = vector.nextNull(from, rows);
            if (to > from) {
                readValues(from, to);
            }
            from = to + 1;
        }
    }

    private void readValues(int from, int to) {
        if (codes == null) {
            vector.readPlain(plain, from, to);
        } else if (dictionary == null) {
            throw ParquetException.damaged("a dictionary is missing");
        } else {
            codes.read(scratch, from, to);
            vector.lookUp(dictionary, scratch, from, to);
        }
    }
}
