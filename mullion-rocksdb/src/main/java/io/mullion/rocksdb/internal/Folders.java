package io.mullion.rocksdb.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Lists and deletes scratch folders. */
final class Folders {
    private Folders() {}

    /** Returns what is in a folder, in order of name. */
    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.sorted().toList();
        }
    }

    /** Deletes a folder with all that is in it, if it exists. It follows no link. */
    static void delete(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path child : list(path)) {
                delete(child);
            }
        }
        Files.deleteIfExists(path);
    }

    /** Deletes a file, or a folder with all in it, and says nothing if that fails. */
    static void deleteIfPossible(Path path) {
        try {
            delete(path);
        } catch (IOException e) {
            // It costs only room. Windows, for one, keeps a library's file for as long as that is loaded.
        }
    }
}
