package io.mullion.rocksdb.internal;

import io.mullion.internal.checkpoint.Attachment;
import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.util.BinaryIo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Puts the files of a database into checkpoints, and gets them out of one.
 *
 * <p>Invariant: a table file never changes, and a database never uses its name again. So a name that the last
 * checkpoint had stands for the same bytes, and is not copied again.
 */
final class DatabaseFiles {
    private static final String TABLE = "\\d+\\.sst";

    /** The other files that a database needs. They are small, and change each time. */
    private static final String LISTING = "CURRENT|MANIFEST-\\d+";

    private final Database database;
    private Map<String, Attachment> attached = new HashMap<>();

    DatabaseFiles(Database database) {
        this.database = database;
    }

    void save(CheckpointOutput out) throws IOException {
        if (database.isOpen()) {
            Path snapshot = database.snapshot();
            try {
                saveAll(snapshot, out);
            } finally {
                Folders.deleteIfPossible(snapshot);
            }
        }
        out.data().writeUTF("");
    }

    private void saveAll(Path snapshot, CheckpointOutput out) throws IOException {
        Map<String, Attachment> tables = new HashMap<>();
        for (Path file : Folders.list(snapshot)) {
            String name = file.getFileName().toString();
            if (name.matches(TABLE)) {
                out.data().writeUTF(name);
                tables.put(name, out.attach(file, attached.get(name)));
            } else if (name.matches(LISTING)) {
                out.data().writeUTF(name);
                BinaryIo.writeBytes(Files.readAllBytes(file), out.data());
            }
        }
        attached = tables;
    }

    /** Fills a database that has not been used. */
    void load(CheckpointInput in) throws IOException {
        String name = in.data().readUTF();
        if (name.isEmpty()) {
            return;
        }
        Path folder = database.folder();
        for (; !name.isEmpty(); name = in.data().readUTF()) {
            if (!name.matches(TABLE) && !name.matches(LISTING)) {
                throw new IOException("It names a file that is no part of a database. Put back a copy");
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
