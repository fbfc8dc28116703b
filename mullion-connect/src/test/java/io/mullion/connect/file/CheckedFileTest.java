package io.mullion.connect.file;

import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckedFileTest {
    /** The cut often falls between the look at the length and the write, which must not hide it. */
    @Test
    void aCutWhileBytesAreBeingWrittenIsAlwaysNoticed(@TempDir Path folder) throws IOException {
        for (int trial = 0; trial < 200; trial++) {
            Path path = folder.resolve("out" + trial);
            try (var file = new CheckedFile(path, new FileChecksum(0));
                    var other = FileChannel.open(path, WRITE)) {
                file.write('x');
                var cut = CompletableFuture.runAsync(() -> empty(other), task -> new Thread(task).start());

                assertThatThrownBy(() -> {
                            while (!cut.isDone()) {
                                file.write('x');
                            }
                            file.flush();
                        })
                        .hasMessageContaining("cut short");
                cut.join();
            }
        }
    }

    private static void empty(FileChannel channel) {
        try {
            channel.truncate(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
