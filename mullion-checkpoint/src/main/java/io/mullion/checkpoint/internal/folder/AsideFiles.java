package io.mullion.checkpoint.internal.folder;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The parts of an unfinished checkpoint that were written before their turn. They need not survive a crash. */
final class AsideFiles {
    private static final String PREFIX = "unfinished-";

    private final Path folder;

    AsideFiles(Path folder) {
        this.folder = folder;
    }

    void append(int part, byte[] bytes, int length) throws IOException {
        try (OutputStream out =
                Files.newOutputStream(pathOf(part), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            out.write(bytes, 0, length);
        }
    }

    void moveTo(int part, OutputStream out) throws IOException {
        Files.copy(pathOf(part), out);
        Files.delete(pathOf(part));
    }

    private Path pathOf(int part) {
        return folder.resolve(PREFIX + part);
    }

    void deleteAll() throws IOException {
        for (String name : Disk.names(folder)) {
            if (name.matches(PREFIX + "\\d+")) {
                Files.delete(folder.resolve(name));
            }
        }
    }
}
