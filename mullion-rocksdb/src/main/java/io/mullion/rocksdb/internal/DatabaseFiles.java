package io.mullion.rocksdb.internal;

import io.mullion.internal.checkpoint.Attachment;
import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.CheckpointOutput;
import io.mullion.internal.util.BinaryIo;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts the files of a database into checkpoints, and gets them out of one.
 *
 * <p>Invariant: a table file never changes, and a database never uses its name again. So a name that the last
 * checkpoint had stands for the same bytes, and is not copied again.
 */
final class DatabaseFiles {
    private static final String TABLE = "\\d+\\.sst";

    /** The log of which tables there are. It is small, and changes each time. */
    private static final String MANIFEST = "MANIFEST-\\d+";

    /** The file that names the manifest. */
    private static final String CURRENT = "CURRENT";

    private final Database database;
    private Map<String, Attachment> attached = new HashMap<>();

    DatabaseFiles(Database database) {
        this.database = database;
    }

    void save(CheckpointOutput out) throws IOException {
        if (database.isOpen()) {
            database.snapshot((files, manifestBytes) -> saveAll(files, manifestBytes, out));
        }
        out.data().writeUTF("");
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

    /** Fills a database that has not been used. */
    void load(CheckpointInput in) throws IOException {
        String name = in.data().readUTF();
        if (name.isEmpty()) {
            return;
        }
        Path folder = database.folder();
        for (; !name.isEmpty(); name = in.data().readUTF()) {
            if (!name.matches(TABLE) && !name.matches(MANIFEST) && !name.equals(CURRENT)) {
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
