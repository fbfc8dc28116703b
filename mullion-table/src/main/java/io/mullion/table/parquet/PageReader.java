package io.mullion.table.parquet;

import java.io.IOException;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Reads the pages of one column's chunks, checks them and decompresses them, into arrays that it reuses. */
final class PageReader {
    /** A page, whose bytes last until the next is read. */
    sealed interface Page {}

    /** Its bytes are its own. */
    record DictionaryPage(int count, int encoding, ByteCursor values) implements Page {}

    /** The levels are null if the column cannot be. */
    record DataPage(int rows, @Nullable RunLengthDecoder levels, int encoding, ByteCursor values) implements Page {}

    // The fields of a ColumnChunk.
    private static final int FILE_PATH = 1;
    private static final int METADATA = 3;
    private static final int CRYPTO_METADATA = 8;
    // Of ColumnMetaData.
    private static final int TYPE = 1;
    private static final int CODEC = 4;
    private static final int CHUNK_VALUES = 5;
    private static final int CHUNK_SIZE = 6;
    private static final int CHUNK_STORED_SIZE = 7;
    private static final int DATA_OFFSET = 9;
    private static final int DICTIONARY_OFFSET = 11;
    // Of a PageHeader.
    private static final int PAGE_TYPE = 1;
    private static final int SIZE = 2;
    private static final int STORED_SIZE = 3;
    private static final int CRC = 4;
    private static final int V1_HEADER = 5;
    private static final int DICTIONARY_HEADER = 7;
    private static final int V2_HEADER = 8;
    // Of the headers inside it.
    private static final int VALUES = 1;
    private static final int ENCODING = 2;
    private static final int V1_LEVEL_ENCODING = 3;
    private static final int V2_ENCODING = 4;
    private static final int V2_DEFINITION_BYTES = 5;
    private static final int V2_REPETITION_BYTES = 6;
    private static final int V2_COMPRESSED = 7;

    // The types of pages.
    private static final int DATA_V1 = 0;
    private static final int DICTIONARY = 2;
    private static final int DATA_V2 = 3;

    private static final int USUAL_HEADER = 1 << 10;
    private static final int MAX_HEADER = 1 << 24;

    private final ParquetFile file;
    private final ParquetColumn column;
    private ByteCursor stored = ByteCursor.allocate(0);
    private ByteCursor expanded = ByteCursor.allocate(0);
    private PageCodec codec = PageCodec.UNCOMPRESSED;
    private long position;
    private long end;
    private long chunkSize;
    private long rowsLeft;

    PageReader(ParquetFile file, ParquetColumn column) {
        this.file = file;
        this.column = column;
    }

    /** A page may be as large as its chunk, and is held both as it is stored and expanded. */
    static long mostBytes(ThriftStruct chunk) {
        long size = chunk.has(METADATA) ? chunk.struct(METADATA).int64(CHUNK_SIZE) : 0;
        return 2 * Math.max(0, Math.min(size, Integer.MAX_VALUE));
    }

    void open(ThriftStruct chunk, long rows) {
        if (chunk.has(CRYPTO_METADATA)) {
            throw ParquetException.encrypted("A column of the Parquet file");
        }
        if (chunk.has(FILE_PATH) && !chunk.string(FILE_PATH).isEmpty()) {
            throw new ParquetException(
                    "The Parquet file only describes rows that lie in other files", "Read those files");
        }
        ThriftStruct metadata = chunk.struct(METADATA);
        if (metadata.int64(CHUNK_VALUES) != rows || PhysicalType.of(metadata.int32(TYPE)) != column.type.physical()) {
            throw ParquetException.damaged("its footer contradicts itself");
        }
        codec = PageCodec.of(metadata.int32(CODEC));
        chunkSize = metadata.int64(CHUNK_SIZE);
        rowsLeft = rows;
        position = metadata.int64(DATA_OFFSET);
        // Some writers say 0 for no dictionary.
        if (metadata.has(DICTIONARY_OFFSET) && metadata.int64(DICTIONARY_OFFSET) > 0) {
            position = Math.min(position, metadata.int64(DICTIONARY_OFFSET));
        }
        long length = metadata.int64(CHUNK_STORED_SIZE);
        if (position < Integer.BYTES || length < 0 || length > file.footerStart() - position) {
            throw ParquetException.damaged("a column lies outside the file");
        }
        end = position + length;
    }

    /** The next page. Only to be called while the chunk owes rows. */
    Page next() throws IOException {
        while (true) {
            ThriftStruct header = readHeader();
            int type = header.int32(PAGE_TYPE);
            int size = header.int32(SIZE);
            ByteCursor body = header.has(CRC) ? checked(header.int32(CRC), readBody(header)) : readBody(header);
            if (size > chunkSize) {
                throw ParquetException.damaged("a page is larger than its column");
            }
            if (type == DICTIONARY) {
                return dictionary(header.struct(DICTIONARY_HEADER), expand(body, size));
            } else if (type == DATA_V1) {
                return version1(header.struct(V1_HEADER), expand(body, size));
            } else if (type == DATA_V2) {
                return version2(header.struct(V2_HEADER), body, size);
            }
        }
    }

    /** A header does not tell its length, and its statistics can make it long. */
    private ThriftStruct readHeader() throws IOException {
        if (position == end) {
            throw ParquetException.damaged("a column has fewer rows than its row group");
        }
        long most = Math.min(end - position, MAX_HEADER);
        for (long length = USUAL_HEADER; ; length *= 4) {
            ByteCursor in = file.read(position, ByteCursor.allocate(Math.min(length, most)));
            try {
                var header = new ThriftStruct(in);
                position += in.position();
                return header;
            } catch (ParquetException e) {
                if (length >= most) {
                    throw e;
                }
            }
        }
    }

    private ByteCursor readBody(ThriftStruct header) throws IOException {
        int length = header.int32(STORED_SIZE);
        if (length > end - position) {
            throw ParquetException.damaged("a page reaches past the end of its column");
        }
        stored = file.read(position, stored.reuse(length));
        position += length;
        return stored;
    }

    private static ByteCursor checked(int expected, ByteCursor body) {
        var crc = new CRC32();
        crc.update(body.bytes, body.position(), body.remaining());
        if ((int) crc.getValue() != expected) {
            throw ParquetException.damaged("a page does not match its checksum");
        }
        return body;
    }

    private ByteCursor expand(ByteCursor body, int size) {
        // A page of nulls may have no bytes at all, which is not valid in every codec.
        if (codec == PageCodec.UNCOMPRESSED || size == 0) {
            return body.slice(size);
        }
        codec.checkSize(body.remaining(), size);
        expanded = expanded.reuse(size);
        codec.decompress(body, expanded.bytes, size);
        return expanded;
    }

    private static Page dictionary(ThriftStruct header, ByteCursor body) {
        ByteCursor values = ByteCursor.allocate(body.remaining());
        System.arraycopy(body.bytes, body.position(), values.bytes, 0, body.remaining());
        return new DictionaryPage(header.int32(VALUES), header.int32(ENCODING), values);
    }

    private Page version1(ThriftStruct header, ByteCursor body) {
        int rows = takeRows(header);
        RunLengthDecoder levels = null;
        if (column.definedLevel > 0) {
            int encoding = header.int32(V1_LEVEL_ENCODING);
            levels = levels(
                    switch (encoding) {
                        case Encodings.RLE -> body.slice(body.readInt());
                        case Encodings.BIT_PACKED -> RareEncodings.bitPackedToRuns(body, rows, levelBits());
                        default -> throw Encodings.unknown(encoding);
                    });
        }
        return new DataPage(rows, levels, header.int32(ENCODING), body);
    }

    /** Here the levels come first, and are never compressed. */
    private Page version2(ThriftStruct header, ByteCursor body, int size) {
        int rows = takeRows(header);
        body.take(header.int32(V2_REPETITION_BYTES));
        ByteCursor levels = body.slice(header.int32(V2_DEFINITION_BYTES));
        ByteCursor values = header.flag(V2_COMPRESSED, true) ? expand(body, size - body.position()) : body;
        return new DataPage(rows, column.definedLevel > 0 ? levels(levels) : null, header.int32(V2_ENCODING), values);
    }

    private int takeRows(ThriftStruct header) {
        int rows = header.int32(VALUES);
        if (rows < 0 || rows > rowsLeft) {
            throw ParquetException.damaged("a column has more rows than its row group");
        }
        rowsLeft -= rows;
        return rows;
    }

    private RunLengthDecoder levels(ByteCursor runs) {
        return new RunLengthDecoder(runs, levelBits(), column.definedLevel + 1);
    }

    private int levelBits() {
        return Integer.SIZE - Integer.numberOfLeadingZeros(column.definedLevel);
    }
}
