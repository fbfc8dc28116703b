package io.mullion.checkpoint.internal.folder;

import io.mullion.checkpoint.internal.codec.ClassGeneration;
import io.mullion.internal.checkpoint.StoredJob;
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
 * with the manifest's offset and a checksum. docs/internals/checkpoint-format.md has the layout.
 *
 * @param path where it is
 * @param version the version of its format
 * @param jobBytes the length of the job
 * @param attachments the files that it needs
 * @param classes the users' classes that it may hold
 */
record CheckpointFile(
        Path path, int version, long jobBytes, List<AttachedFile> attachments, List<ClassGeneration> classes) {
    private static final byte[] MAGIC = "MULLION\n".getBytes(StandardCharsets.US_ASCII);
    static final int HEADER_BYTES = MAGIC.length + Integer.BYTES;
    private static final int TRAILER_BYTES = Long.BYTES + Integer.BYTES;

    static void writeHeader(Disk.Sink sink) throws IOException {
        sink.out.write(MAGIC);
        sink.out.writeInt(StoredJob.VERSION);
    }

    /** Writes all that follows the job. */
    static void writeEnd(Disk.Sink sink, List<AttachedFile> attachments, List<ClassGeneration> classes)
            throws IOException {
        long manifest = sink.position();
        DataOutput out = sink.out;
        out.writeInt(attachments.size());
        for (AttachedFile attachment : attachments) {
            BinaryIo.writeText(attachment.name(), out);
            out.writeLong(attachment.size());
            out.writeInt(attachment.checksum());
        }
        ClassGeneration.writeAll(classes, out);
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
        int version;
        try (DataInputStream in = open(path, 0)) {
            if (!Arrays.equals(in.readNBytes(MAGIC.length), MAGIC)) {
                throw new DamageException("it does not begin as a checkpoint does");
            }
            version = in.readInt();
            if (version < 1 || version > StoredJob.VERSION) {
                throw new IOException("Its format has version " + version + ", and this Mullion knows 1 to "
                        + StoredJob.VERSION + ". Use the release that wrote it, or a later one");
            }
        }
        long manifest;
        try (DataInputStream trailer = open(path, size - TRAILER_BYTES)) {
            manifest = trailer.readLong();
        }
        try (DataInputStream in = open(path, manifest)) {
            List<AttachedFile> attachments = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                attachments.add(new AttachedFile(BinaryIo.readText(in), in.readLong(), in.readInt()));
            }
            return new CheckpointFile(
                    path, version, manifest - HEADER_BYTES, attachments, ClassGeneration.readAll(in, version));
        }
    }

    DataInputStream openJob(long offset) throws IOException {
        return open(path, HEADER_BYTES + offset);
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
