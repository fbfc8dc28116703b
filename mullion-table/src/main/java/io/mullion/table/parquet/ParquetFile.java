package io.mullion.table.parquet;

import io.mullion.table.input.TypedFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;

/**
 * An open Parquet file. Several threads may share it, each with a {@link RowGroupReader} of its own.
 *
 * <p>It keeps the footer in memory. Whatever is wrong with the file is a {@link ParquetException}.
 */
public final class ParquetFile implements TypedFile, Closeable {
    /** "PAR1", with which a file starts and ends. */
    static final int MAGIC = 0x31524150;
    /** "PARE". */
    private static final int ENCRYPTED_MAGIC = 0x45524150;

    /** The footer's length, and the magic number. */
    private static final int TAIL = 8;
    /** A channel reads through a native buffer of the asked size, which the thread then keeps. */
    private static final int MAX_READ = 1 << 20;

    // The fields of FileMetaData.
    private static final int SCHEMA = 2;
    private static final int FILE_ROWS = 3;
    private static final int ROW_GROUPS = 4;
    // Of a RowGroup.
    private static final int CHUNKS = 1;
    private static final int GROUP_ROWS = 3;
    // Of a ColumnChunk.
    private static final int FILE_OFFSET = 2;

    private final FileChannel channel;
    private final long footerStart;
    private final List<ParquetColumn> columns;
    private final int chunksPerGroup;
    private final List<ThriftStruct> groups;
    private final long rows;

    public ParquetFile(FileChannel channel) throws IOException {
        this.channel = channel;
        int footerLength = footerLength();
        footerStart = channel.size() - TAIL - footerLength;
        var footer = new ThriftStruct(read(footerStart, ByteCursor.allocate(footerLength)));
        var schema = new ParquetSchema(footer.structs(SCHEMA, ParquetSchema.NAME));
        columns = schema.columns();
        chunksPerGroup = schema.chunks();
        groups = footer.structs(ROW_GROUPS, GROUP_ROWS);
        rows = footer.int64(FILE_ROWS);
        checkRows();
    }

    static ParquetFile open(Path path) throws IOException {
        FileChannel channel = FileChannel.open(path);
        try {
            return new ParquetFile(channel);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private int footerLength() throws IOException {
        long size = channel.size();
        if (size == 0) {
            throw cutShort();
        }
        int first = size < Integer.BYTES
                ? 0
                : read(0, ByteCursor.allocate(Integer.BYTES)).readInt();
        if (first == ENCRYPTED_MAGIC) {
            throw ParquetException.encrypted("The Parquet file");
        }
        if (first != MAGIC) {
            throw new ParquetException(
                    "The file is not Parquet, since it does not start with PAR1", "Check its name and format");
        }
        long room = size - Integer.BYTES - TAIL;
        if (room >= 0) {
            ByteCursor tail = read(size - TAIL, ByteCursor.allocate(TAIL));
            int length = tail.readInt();
            if (tail.readInt() == MAGIC) {
                if (length > room) {
                    throw ParquetException.damaged("its footer is longer than the file");
                }
                return length;
            }
        }
        throw cutShort();
    }

    private static ParquetException cutShort() {
        return new ParquetException(
                "The Parquet file is cut short", "Wait until it is fully written, or copy it again");
    }

    private void checkRows() {
        long left = rows;
        for (int group = 0; group < groups.size() && left >= 0; group++) {
            left = rows(group) < 0 ? -1 : left - rows(group);
        }
        if (left != 0) {
            throw ParquetException.damaged("its row groups do not add up to its number of rows");
        }
    }

    @Override
    public List<String> names() {
        return columns.stream().map(ParquetColumn::name).toList();
    }

    @Override
    public long readerBytes(int rowGroup, List<Integer> places) {
        List<ThriftStruct> chunks = chunks(rowGroup);
        long bytes = 0;
        for (int place : places) {
            int chunk = columns.get(place).chunk;
            bytes += chunk < chunks.size() ? PageReader.mostBytes(chunks.get(chunk)) : 0;
        }
        return bytes;
    }

    @Override
    public SliceReader sliceReader(List<Integer> places) {
        return reader(places.stream().map(columns::get).toList());
    }

    List<ParquetColumn> columns() {
        return columns;
    }

    @Override
    public int rowGroups() {
        return groups.size();
    }

    @Override
    public long rows() {
        return rows;
    }

    long rows(int rowGroup) {
        return groups.get(rowGroup).int64(GROUP_ROWS);
    }

    /** A reader of some of this file's columns. It refuses lists, maps and unsupported types. */
    RowGroupReader reader(List<ParquetColumn> chosen) {
        return new RowGroupReader(this, chosen);
    }

    List<ThriftStruct> chunks(int rowGroup) {
        List<ThriftStruct> chunks = groups.get(rowGroup).structs(CHUNKS, FILE_OFFSET);
        if (chunks.size() != chunksPerGroup) {
            throw ParquetException.damaged("a row group has other columns than the schema");
        }
        return chunks;
    }

    long footerStart() {
        return footerStart;
    }

    /** Fills the cursor's range, and returns the cursor. */
    ByteCursor read(long position, ByteCursor into) throws IOException {
        int length = into.remaining();
        for (int done = 0; done < length; ) {
            var part = ByteBuffer.wrap(into.bytes, into.position() + done, Math.min(length - done, MAX_READ));
            int count = channel.read(part, position + done);
            if (count < 0) {
                throw cutShort();
            }
            done += count;
        }
        return into;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
