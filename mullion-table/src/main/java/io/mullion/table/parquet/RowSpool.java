package io.mullion.table.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps rows in a temporary file, which goes when it is closed or the process ends. */
final class RowSpool implements Closeable {
    private static final int BUFFER = 1 << 16;

    private final List<ParquetField> fields;
    private final FileChannel file;
    private final DataOutputStream out;
    private long rows;

    RowSpool(List<ParquetField> fields, Path folder) throws IOException {
        this.fields = fields;
        this.file = FileChannel.open(
                Files.createTempFile(folder, "mullion-", ".rows"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        this.out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER));
    }

    void add(@Nullable Object[] row) throws IOException {
        for (int i = 0; i < row.length; i++) {
            Object value = row[i];
            out.writeBoolean(value != null);
            if (value != null) {
                write(fields.get(i).type(), value);
            }
        }
        rows++;
    }

    private void write(ParquetField.Type type, Object value) throws IOException {
        switch (type) {
            case TEXT -> writeBytes(((String) value).getBytes(UTF_8));
            case LONG, TIMESTAMP -> out.writeLong((Long) value);
            case DOUBLE -> out.writeDouble(((Number) value).doubleValue());
            case EXACT -> {
                writeBytes(((BigDecimal) value).unscaledValue().toByteArray());
                out.writeInt(((BigDecimal) value).scale());
            }
        }
    }

    private void writeBytes(byte[] bytes) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    void copyTo(RowGroupWriter writer) throws IOException {
        out.flush();
        var in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(file.position(0)), BUFFER));
        @Nullable Object[] row = new Object[fields.size()];
        for (long left = rows; left > 0; left--) {
            for (int i = 0; i < row.length; i++) {
                row[i] = in.readBoolean() ? read(fields.get(i).type(), in) : null;
            }
            writer.add(row);
        }
    }

    private static Object read(ParquetField.Type type, DataInputStream in) throws IOException {
        return switch (type) {
            case TEXT -> new String(in.readNBytes(in.readInt()), UTF_8);
            case LONG, TIMESTAMP -> in.readLong();
            case DOUBLE -> in.readDouble();
            case EXACT -> new BigDecimal(new BigInteger(in.readNBytes(in.readInt())), in.readInt());
        };
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
