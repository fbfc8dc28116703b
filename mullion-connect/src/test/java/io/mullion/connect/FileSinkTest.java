package io.mullion.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Pipeline;
import io.mullion.connect.file.FileSink;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSinkTest {
    @TempDir
    Path folder;

    /** Copies so many lines of 100,000 bytes, of which earlier runs have had some. */
    private void copy(int lines, boolean once) {
        var connect = Connect.to(Pipeline.create());
        var source = new ScriptedSource(Collections.nCopies(lines, "a@1").toArray(String[]::new));
        connect.write(
                "out",
                connect.read("in", source, Counting.IN_ORDER),
                FileSink.lines(folder.resolve("out"), each -> "x".repeat(99_999)));
        (once ? connect.once() : connect.stopWhen(() -> source.next == lines)).run(Counting.in(folder.resolve("ck")));
    }

    private void alter(long at) throws IOException {
        try (var file = FileChannel.open(folder.resolve("out"), StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.wrap(new byte[] {'y'}), at);
        }
    }

    @Test
    void aResumedRunChecksAllThatWasWritten() throws IOException {
        copy(2, false);
        copy(3, false);
        alter(5);
        assertThatThrownBy(() -> copy(4, false)).hasMessageContaining("has been altered");
    }

    @Test
    void aRunThatReadsOnceChecksOnlyWhatTheLastOneWroteAndATail() throws IOException {
        copy(2, true);
        copy(3, true);
        alter(5);
        copy(4, true);
        assertThat(folder.resolve("out")).hasSize(400_000);
        alter(290_000);
        assertThatThrownBy(() -> copy(5, true)).hasMessageContaining("has been altered");
    }

    @Test
    void aFirstRunReplacesTheFileEvenWithoutAResult() throws IOException {
        Files.writeString(folder.resolve("out"), "old\n");
        copy(0, true);
        assertThat(folder.resolve("out")).isEmptyFile();
    }
}
