package io.mullion.cli.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Removes temporary folders. */
final class ScratchFolders {
    private ScratchFolders() {}

    /** Deletes a folder with all that is in it. It follows no link. */
    static void deleteIfPossible(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        } catch (IOException | UncheckedIOException e) {
            // What is left costs only room, and is no reason to fail a command that has done its work.
        }
    }
}
