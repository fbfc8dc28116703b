package io.mullion.rocksdb.internal;

import io.mullion.internal.checkpoint.Attachment;
import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.util.BinaryIo;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts a database into checkpoints, and gets it out of one: its files, and the writes that are to be made on top of them.
 * The files may come anywhere among the writes.
 *
 * <p>Invariant: a table file never changes, and a database never uses its name again. So a name that the last
 * checkpoint had stands for the same bytes, and is not copied again.
 */
final class StoredDatabase {
    // The tags of the items. That of a write is the tag of its column.
    private static final int END = 0;
    private static final int FILES = 1;

    private static final String TABLE = "\\d+\\.sst";

    /** The log of which tables there are. It is small, and changes each time. */
    private static final String MANIFEST = "MANIFEST-\\d+";

    /** The file that names the manifest. */
    private static final String CURRENT = "CURRENT";

    private final Database database;
    private Map<String, Attachment> attached = new HashMap<>();

    StoredDatabase(Database database) {
        this.database = database;
    }

    static void writePut(Column column, byte[] key, byte[] value, int length, DataOutput out) throws IOException {
        out.writeByte(column.tag);
        out.writeInt(key.length);
        out.write(key);
        out.writeInt(length);
        out.write(value, 0, length);
    }

    /** Writes the files, which must end with this write. */
    void writeFiles(long lastWrite, CheckpointOutput out) throws IOException {
        out.data().writeByte(FILES);
        database.showFiles(lastWrite, (files, manifestBytes) -> saveAll(files, manifestBytes, out));
        out.data().writeUTF("");
    }

    /** Ends the items, and says how many records the writes add. */
    static void writeEnd(long newRecords, DataOutput out) throws IOException {
        out.writeByte(END);
        out.writeLong(newRecords);
    }

    private void saveAll(List<Path> files, long manifestBytes, CheckpointOutput out) throws IOException {
        Map<String, Attachment> tables = new HashMap<>();
        for (Path file : files) {
            String name = file.getFileName().toString();
            if (name.matches(TABLE)) {
                out.data().writeUTF(name);
                tables.put(name, out.attach(file, attached.get(name)));
            } else if (name.matches(MANIFEST)) {
                out.data().writeUTF(CURRENT);
                BinaryIo.writeBytes((name + "\n").getBytes(StandardCharsets.US_ASCII), out.data());
                out.data().writeUTF(name);
                try (InputStream manifest = Files.newInputStream(file)) {
                    BinaryIo.writeBytes(manifest.readNBytes(Math.toIntExact(manifestBytes)), out.data());
                }
            }
        }
        attached = tables;
    }

    /** Fills a database that has not been used, and returns how many records the writes have added. */
    long load(CheckpointInput in) throws IOException {
        // The writes wait in a file until the database is there.
        Path waiting = database.folder().resolveSibling("writes");
        long writes = 0;
        try (DataOutputStream spool = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(waiting)))) {
            for (int tag = in.data().readByte(); tag != END; tag = in.data().readByte()) {
                if (tag == FILES) {
                    loadFiles(in);
                } else {
                    Column column = Column.tagged(tag);
                    byte[] key = BinaryIo.readBytes(in.data());
                    byte[] value = BinaryIo.readBytes(in.data());
                    writePut(column, key, value, value.length, spool);
                    writes++;
                }
            }
        }
        try (DataInputStream spool = new DataInputStream(new BufferedInputStream(Files.newInputStream(waiting)))) {
            for (; writes > 0; writes--) {
                database.put(Column.tagged(spool.readByte()), BinaryIo.readBytes(spool), BinaryIo.readBytes(spool));
                database.commitIfLarge();
            }
        }
        Files.delete(waiting);
        return in.data().readLong();
    }

    /** Fills a database that has not been used with files alone, which is all that layout 1 has. */
    void loadFiles(CheckpointInput in) throws IOException {
        String name = in.data().readUTF();
        if (name.isEmpty()) {
            return;
        }
        Path folder = database.folder();
        for (; !name.isEmpty(); name = in.data().readUTF()) {
            if (!name.matches(TABLE) && !name.matches(MANIFEST) && !name.equals(CURRENT)) {
                throw new IOException(
                        "Its state on disk names a file that is no part of a database. Put back a copy of the checkpoint");
            }
            fetch(name, folder, in);
        }
        database.open();
    }

    private void fetch(String name, Path folder, CheckpointInput in) throws IOException {
        try {
            if (name.matches(TABLE)) {
                attached.put(name, in.fetch(folder.resolve(name)));
            } else {
                Files.write(folder.resolve(name), BinaryIo.readBytes(in.data()));
            }
        } catch (IOException e) {
            throw database.failure(e);
        }
    }
}
