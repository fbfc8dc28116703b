package io.mullion.checkpoint.internal.folder;

import io.mullion.checkpoint.internal.codec.ClassSchema;
import io.mullion.internal.checkpoint.Attachment;
import io.mullion.internal.util.BinaryIo;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One checkpoint that has been found whole. It is a header, the job, a manifest of what the job refers to, and a trailer
 * with the manifest's offset and a checksum. docs/checkpoint-format.md has the layout.
 *
 * @param path where it is
 * @param attachments the files that it needs
 * @param types the users' classes that it may hold
 */
record CheckpointFile(Path path, List<Attachment> attachments, List<ClassSchema> types) {
    private static final byte[] MAGIC = "MULLION\n".getBytes(StandardCharsets.US_ASCII);
    private static final int VERSION = 1;
    private static final int HEADER_BYTES = MAGIC.length + Integer.BYTES;
    private static final int TRAILER_BYTES = Long.BYTES + Integer.BYTES;

    static void writeHeader(Disk.Sink sink) throws IOException {
        sink.out.write(MAGIC);
        sink.out.writeInt(VERSION);
    }

    /** Writes all that follows the job. */
    void writeEnd(Disk.Sink sink) throws IOException {
        long manifest = sink.position();
        DataOutput out = sink.out;
        out.writeInt(attachments.size());
        for (Attachment attachment : attachments) {
            BinaryIo.writeText(attachment.name(), out);
            out.writeLong(attachment.size());
            out.writeInt(attachment.checksum());
        }
        out.writeInt(types.size());
        for (ClassSchema type : types) {
            type.write(out);
        }
        out.writeLong(manifest);
        out.writeInt(sink.checksum());
    }

    /** Checks every byte before it believes any, and then reads the manifest. */
    static CheckpointFile verify(Path path) throws IOException {
        long size = Files.size(path);
        if (size < HEADER_BYTES + TRAILER_BYTES) {
            throw new DamageException("it is cut short");
        }
        try (DataInputStream in = open(path, 0)) {
            if (Disk.checksum(in, size - Integer.BYTES) != in.readInt()) {
                throw new DamageException("its checksum is wrong, so it is cut short or altered");
            }
        }
        try (DataInputStream in = open(path, 0)) {
            if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
                throw new DamageException("it does not begin as a checkpoint does");
            }
            int version = in.readInt();
            if (version != VERSION) {
                throw new IOException("Its format has version " + version + ", and this Mullion knows " + VERSION
                        + ". Use the release that wrote it, or a later one");
            }
        }
        try (DataInputStream trailer = open(path, size - TRAILER_BYTES);
                DataInputStream in = open(path, trailer.readLong())) {
            List<Attachment> attachments = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                attachments.add(new Attachment(BinaryIo.readText(in), in.readLong(), in.readInt()));
            }
            List<ClassSchema> types = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                types.add(ClassSchema.read(in));
            }
            return new CheckpointFile(path, attachments, types);
        }
    }

    DataInputStream openJob() throws IOException {
        return open(path, HEADER_BYTES);
    }

    private static DataInputStream open(Path path, long offset) throws IOException {
        var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(path), Disk.BUFFER_BYTES));
        try {
            in.skipNBytes(offset);
            return in;
        } catch (IOException e) {
            try (in) {
                throw e;
            }
        }
    }
}
