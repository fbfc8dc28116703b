package io.mullion.table.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A struct in Thrift's compact protocol, as the footer and the headers of pages are. It notes only where its fields
 * start, and decodes them when asked. Several threads may share one.
 *
 * <p>Parquet's generated classes do the same, but take a tenth of a second to load, build objects for every column of
 * every row group, and allocate up to 100 MB on the word of a damaged length.
 */
final class ThriftStruct {
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int I16 = 4;
    private static final int I32 = 5;
    private static final int I64 = 6;
    private static final int DOUBLE = 7;
    private static final int BINARY = 8;
    private static final int LIST = 9;
    private static final int SET = 10;
    private static final int MAP = 11;
    private static final int STRUCT = 12;
    private static final int UUID_BYTES = 13;

    /** No field that is read has a higher id. */
    private static final int MAX_ID = 18;

    private static final int MAX_DEPTH = 32;

    private final byte[] bytes;
    private final byte[] types = new byte[MAX_ID + 1];
    private final int[] starts = new int[MAX_ID + 1];

    /** Moves the cursor past the struct. */
    ThriftStruct(ByteCursor in) {
        bytes = in.bytes;
        scan(in, this, 0);
    }

    private static void scan(ByteCursor in, @Nullable ThriftStruct noted, int depth) {
        long id = 0;
        for (int header = in.readByte(); header != 0; header = in.readByte()) {
            int type = header & 15;
            id = header >> 4 == 0 ? zigzag(in.readVarint()) : id + (header >> 4);
            if (noted != null && id > 0 && id <= MAX_ID) {
                noted.types[(int) id] = (byte) type;
                noted.starts[(int) id] = in.position();
            }
            // A field's header holds its truth value.
            if (type != TRUE && type != FALSE) {
                skip(in, type, depth);
            }
        }
    }

    /** Each value takes at least a byte, so no stated size makes this run longer than the bytes last. */
    private static void skip(ByteCursor in, int type, int depth) {
        if (depth > MAX_DEPTH) {
            throw malformed();
        }
        switch (type) {
            case TRUE, FALSE, BYTE -> in.take(1);
            case I16, I32, I64 -> in.readVarint();
            case DOUBLE -> in.take(Double.BYTES);
            case UUID_BYTES -> in.take(16);
            case BINARY -> in.take(in.readVarint());
            case STRUCT -> scan(in, null, depth + 1);
            case LIST, SET -> {
                int header = in.readByte();
                for (long left = listSize(header, in); left > 0; left--) {
                    skip(in, header & 15, depth + 1);
                }
            }
            case MAP -> {
                long size = in.readVarint();
                int both = size == 0 ? 0 : in.readByte();
                for (long i = 0; i < size; i++) {
                    skip(in, both >> 4, depth + 1);
                    skip(in, both & 15, depth + 1);
                }
            }
            default -> throw malformed();
        }
    }

    private static long listSize(int header, ByteCursor in) {
        return header >> 4 == 15 ? in.readVarint() : header >> 4;
    }

    private static long zigzag(long value) {
        return (value >>> 1) ^ -(value & 1);
    }

    private static ParquetException malformed() {
        return ParquetException.damaged("its metadata is malformed");
    }

    boolean has(int id) {
        return types[id] != 0;
    }

    /** The id of the field that a union has set, or 0 if it is not a known one. */
    int choice() {
        int id = MAX_ID;
        while (id > 0 && !has(id)) {
            id--;
        }
        return id;
    }

    boolean flag(int id, boolean otherwise) {
        return has(id) ? types[id] == TRUE : otherwise;
    }

    long int64(int id) {
        return zigzag(field(id, I64).readVarint());
    }

    int int32(int id) {
        return (int) zigzag(field(id, I32).readVarint());
    }

    int int32(int id, int otherwise) {
        return has(id) ? int32(id) : otherwise;
    }

    String string(int id) {
        ByteCursor in = field(id, BINARY);
        int length = (int) in.readVarint();
        return new String(bytes, in.take(length), length, UTF_8);
    }

    ThriftStruct struct(int id) {
        return new ThriftStruct(field(id, STRUCT));
    }

    /** The structs of a list. Each must have the given field, so that a run of zeros cannot fill the heap. */
    List<ThriftStruct> structs(int id, int requiredId) {
        ByteCursor in = field(id, LIST);
        int header = in.readByte();
        List<ThriftStruct> structs = new ArrayList<>();
        for (long left = listSize(header, in); left > 0; left--) {
            var next = new ThriftStruct(in);
            if ((header & 15) != STRUCT || !next.has(requiredId)) {
                throw malformed();
            }
            structs.add(next);
        }
        return structs;
    }

    private ByteCursor field(int id, int type) {
        if (types[id] != type) {
            throw malformed();
        }
        return new ByteCursor(bytes, starts[id], bytes.length);
    }
}
