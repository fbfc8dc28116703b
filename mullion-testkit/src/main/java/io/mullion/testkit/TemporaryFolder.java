package io.mullion.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Gives a check a folder that is deleted afterwards. */
final class TemporaryFolder {
    interface Action {
        void run(Path folder) throws Exception;
    }

    private TemporaryFolder() {}

    static void use(Action action) throws Exception {
        Path folder = Files.createTempDirectory("mullion-check");
        try {
            action.run(folder);
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }
}
