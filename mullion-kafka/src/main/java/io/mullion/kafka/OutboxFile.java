package io.mullion.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Objects;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A file of records that wait for their checkpoint. Its bytes are a format, which docs/internals/checkpoint-format.md describes. */
final class OutboxFile implements Closeable {
    /** Each record starts with one of these. Only release 0.1.0 wrote text. */
    private static final int TEXT = 2;

    private static final int BYTES = 3;
    private static final int TEXT_PIECE = 65_535 / 3;
    private static final int NONE = -1;

    private final FileOutputStream file;
    private final CRC32C checksum = new CRC32C();
    private final DataOutputStream out;

    /** Begins a file, in place of any that has the name. */
    OutboxFile(Path path) throws IOException {
        file = new FileOutputStream(path.toFile());
        out = new DataOutputStream(new BufferedOutputStream(new CheckedOutputStream(file, checksum)));
    }

    void add(ProducerRecord<byte[], byte[]> record) throws IOException {
        out.writeInt(BYTES);
        out.writeLong(Objects.requireNonNullElse(record.timestamp(), (long) NONE));
        writeBytes(record.key());
        writeBytes(record.value());
        Header[] headers = record.headers().toArray();
        out.writeInt(headers.length);
        for (Header header : headers) {
            writeBytes(header.key().getBytes(UTF_8));
            writeBytes(header.value());
        }
    }

    private void writeBytes(byte @Nullable [] bytes) throws IOException {
        out.writeInt(bytes == null ? NONE : bytes.length);
        if (bytes != null) {
            out.write(bytes);
        }
    }

    /** Puts the bytes on the disk, and returns their fingerprint. */
    String sync() throws IOException {
        out.flush();
        file.getFD().sync();
        return fingerprint(file.getChannel().position(), checksum);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    static String fingerprintOf(Path path) throws IOException {
        var checksum = new CRC32C();
        try (InputStream in = new CheckedInputStream(Files.newInputStream(path), checksum)) {
            return fingerprint(in.transferTo(OutputStream.nullOutputStream()), checksum);
        }
    }

    private static String fingerprint(long length, CRC32C checksum) {
        return length + ":" + HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    /** Reads the next record of a file whose fingerprint is right. */
    static ProducerRecord<byte[], byte[]> read(DataInputStream in, String topic) throws IOException {
        int form = in.readInt();
        if (form == TEXT) {
            return new ProducerRecord<>(topic, readText(in), readText(in));
        }
        if (form != BYTES) {
            throw new IOException("a later release of Mullion wrote it. Use that release");
        }
        long timestamp = in.readLong();
        var record = new ProducerRecord<byte[], byte[]>(
                topic, null, timestamp == NONE ? null : timestamp, readBytes(in), readBytes(in));
        for (int headers = in.readInt(); headers > 0; headers--) {
            record.headers().add(new String(Objects.requireNonNull(readBytes(in)), UTF_8), readBytes(in));
        }
        return record;
    }

    private static byte @Nullable [] readBytes(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length == NONE) {
            return null;
        }
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return bytes;
    }

    private static byte @Nullable [] readText(DataInputStream in) throws IOException {
        if (!in.readBoolean()) {
            return null;
        }
        var whole = new StringBuilder();
        String piece;
        do {
            piece = in.readUTF();
            whole.append(piece);
        } while (piece.length() == TEXT_PIECE);
        return whole.toString().getBytes(UTF_8);
    }
}
