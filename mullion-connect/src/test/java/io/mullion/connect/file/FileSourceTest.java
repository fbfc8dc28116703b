package io.mullion.connect.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.connect.ConnectorException;
import io.mullion.connect.Source;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FileSourceTest {
    private final LogFolder here;

    FileSourceTest(@TempDir Path folder) {
        here = new LogFolder(folder);
    }

    private FileSource source(String... names) {
        return FileSource.of(
                Stream.of(names).map(name -> here.folder() + "/" + name).toList());
    }

    @Test
    void aPathInAnotherFileSystemIsRefused() {
        Path inRuntimeImage = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules");
        assertThatThrownBy(() -> FileSource.of(inRuntimeImage)).hasMessageContaining("not in the default file system");
    }

    @Test
    void aFolderIsItsVisibleFilesInOrderOfName() throws Exception {
        here.append("b", "3\r4\r\n\n5");
        here.append("a.gz", LogFolder.gzip("\uFEFF1\n2".getBytes(UTF_8)));
        here.append(".hidden", "no\n");
        here.append("out", "no\n");
        Files.createDirectory(here.path("sub"));
        here.append("sub/c", "6\n");
        FileSource folder = FileSource.of(here.folder()).excluding(here.path("out")::equals);
        assertThat(new SourceRuns(folder).run(false)).containsExactly("1", "2", "3", "4", "", "5");
        assertThat(folder.listFiles()).containsExactly(here.path("a.gz"), here.path("b"));
        assertThat(source("*/c", "[ab]").listFiles()).containsExactly(here.path("sub/c"), here.path("b"));
        assertThat(source("**/{b,c}").listFiles()).containsExactly(here.path("b"), here.path("sub/c"));
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFileWithAGlobsNameWins() throws Exception {
        here.append("a1", "no\n");
        here.append("a*", "yes\n");
        assertThat(new SourceRuns(source("a*")).run(false)).containsExactly("yes");
    }

    @Test
    void whatCannotBeReadIsRefused() throws Exception {
        assertThatThrownBy(() -> new SourceRuns(source("absent")).once()).hasMessageContaining("no file or folder");
        assertThatThrownBy(() -> new SourceRuns(source("*.csv")).run(false)).hasMessageContaining("stands for no file");
        here.append("long", "x".repeat(LineCutter.LONGEST_LINE + 1));
        assertThatThrownBy(() -> new SourceRuns(source("long")).once()).hasMessageContaining("16 MiB");
        byte[] compressed = LogFolder.gzip("1\n".getBytes(UTF_8));
        here.append("short", Arrays.copyOf(compressed, compressed.length - 1));
        assertThatThrownBy(() -> new SourceRuns(source("short")).run(false)).hasMessageContaining("cut short");
        compressed[compressed.length - 6]++;
        here.append("damaged", compressed);
        assertThatThrownBy(() -> new SourceRuns(source("damaged")).once()).hasMessageContaining("damaged");
    }

    @Test
    void aLineThatCannotBeDecodedIsBad() throws Exception {
        here.append("in", "1\nx\n\uFFFD\n".getBytes(UTF_8));
        here.append("in", new byte[] {(byte) 0xE9, '\n', '2'});
        var reading = new SourceRuns(
                () -> source("in").lines(line -> line.equals("\uFFFD") ? null : "#" + Integer.parseInt(line)));
        assertThat(reading.run(false)).containsExactly("#1", "#2");
        assertThat(reading.bad)
                .satisfiesExactly(
                        first -> assertThat(first).startsWith("x: "),
                        second -> assertThat(second).contains("not UTF-8"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "UTF-32", "X-UTF-32LE-BOM", "gzip"})
    void aFileMayGrowByAnyByte(String encoding) throws Exception {
        // These characters have the bytes of a line feed in them.
        List<String> lines = List.of("a\u0A00\u010A", "\u0A0A", "", "b");
        byte[] bytes = (String.join("\r\n", lines) + "\n").getBytes(encoding.equals("gzip") ? "UTF-8" : encoding);
        if (encoding.equals("gzip")) {
            here.append("members", LogFolder.gzip(Arrays.copyOf(bytes, 3)));
            here.append("members", LogFolder.gzip(Arrays.copyOfRange(bytes, 3, bytes.length)));
            bytes = here.bytes("members");
        }
        Charset charset = Charset.forName(encoding.equals("gzip") ? "UTF-8" : encoding.replaceAll("(?i)x-|LE-BOM", ""));
        here.append("in", "");
        var runs = new SourceRuns(source("in").withCharset(charset));
        var pauses = new TrackedBlocks.Pauses(Duration.ofMillis(1), Duration.ZERO);
        try (var followed = new SourceRuns(() -> new DecodedLines<>(
                new TrackedBlocks(List.of(here.path("in").toString()), path -> false, charset, true, pauses),
                line -> line))) {
            followed.start(false);
            for (byte next : bytes) {
                here.append("in", new byte[] {next});
                runs.once();
                followed.catchUp();
            }
            assertThat(followed.lines).isEqualTo(lines);
        }
        assertThat(runs.lines).isEqualTo(lines);
    }

    @Test
    void aStreamGivesEachLineAsItEndsAndNeverBlocksAPoll() throws Exception {
        Pipe pipe = Pipe.open();
        try (var reading = new SourceRuns(FileSource.of(Channels.newInputStream(pipe.source()), "the pipe"))) {
            reading.start(false);
            reading.catchUp();
            pipe.sink().write(UTF_8.encode("1\n2"));
            reading.pollUntil(1);
            reading.catchUp();
            assertThat(reading.lines).containsExactly("1");
            pipe.sink().close();
            reading.pollUntil(2);
            assertThat(reading.lines).containsExactly("1", "2");
        }
    }

    @Test
    void aDamagedStreamFailsAfterItsLines() throws Exception {
        byte[] compressed = LogFolder.gzip("1\n".getBytes(UTF_8));
        var reading =
                new SourceRuns(FileSource.of(new ByteArrayInputStream(compressed, 0, compressed.length - 1), "it"));
        assertThatThrownBy(() -> reading.run(true)).hasMessageContaining("of it is damaged or cut short");
        assertThat(reading.lines).containsExactly("1");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void filesThatAreDeletedWhileTheJobIsStalledAreStillRead() throws Exception {
        here.append("log", "1\n");
        var blocks = source("log").follow().blocks();
        try (var reading = new SourceRuns(() -> new DecodedLines<>(blocks, line -> line))) {
            reading.start(false);
            for (int i = 2; i <= 4; i++) {
                here.rotate("log", i + "\n");
                here.delete("log.1");
                // Asking for the position does not make the source look.
                while (!blocks.position().containsKey("file." + i)) {
                    Thread.sleep(5);
                }
            }
            reading.catchUp();
            assertThat(reading.lines).containsExactly("1", "2", "3", "4");
            assertThat(reading.warnings).isEmpty();
            assertThat(blocks.position()).containsKey("file.1").doesNotContainKey("file.2");
        }
    }

    @Test
    void rotatedFilesFromBeforeTheStartAndLookalikesAreLeftAlone() throws Exception {
        here.append("app.log.1", "old\n");
        here.append("app.log", "1\n");
        var reading = new SourceRuns(source("app.log"));
        assertThat(reading.once()).containsExactly("1");
        here.append("app-2.log", "another program's\n");
        assertThat(reading.once()).isEmpty();
        here.compress("app.log.1");
        here.append("app.log", "2\n");
        here.move("app.log", "app-2026-03-01.log");
        here.append("app-2026-03-02.log", "3\n");
        here.append("app.log.bak", "no\n");
        here.append("app.log", "4\n");
        assertThat(reading.once()).containsExactly("2", "3", "4");
        assertThat(reading.warnings).isEmpty();
    }

    @Test
    void aLossIsReportedOnce() throws Exception {
        here.append("log", "1\n");
        var reading = new SourceRuns(source("log"));
        reading.once();
        here.delete("log");
        here.append("log", "3\n4");
        assertThat(reading.once()).containsExactly("3");
        assertThat(reading.notes).singleElement().asString().contains("no line end");
        assertThat(reading.once()).isEmpty();
        assertThat(reading.warnings).singleElement().asString().contains("log", "after its first 2 bytes is lost");
        here.delete("log");
        reading.once();
        assertThat(reading.warnings).hasSize(2).last().asString().contains("before all of it was read");
    }

    @Test
    void aFolderTakesNewFilesAndForgetsDeletedOnes() throws Exception {
        var reading = new SourceRuns(FileSource.of(here.folder()));
        assertThat(reading.once()).isEmpty();
        here.append("b", "h\n1\n");
        here.append("c", "h\n2\n3");
        assertThat(reading.once()).containsExactly("h", "1", "h", "2");
        here.move("b", "done");
        here.append("c", "3\n");
        here.append("a", "h\n1\n");
        assertThat(reading.once()).containsExactly("33", "h", "1");
        here.compress("c");
        assertThat(reading.once()).isEmpty();
        here.append("c", "h\n2\n33\n");
        here.delete("c.gz");
        assertThat(reading.once()).isEmpty();
        for (String name : List.of("a", "done", "c")) {
            here.delete(name);
        }
        assertThat(reading.once()).isEmpty();
        assertThat(reading.position()).containsOnlyKeys("next-id", "input.1");
        assertThat(reading.warnings).isEmpty();
    }

    @Test
    void anOldFilesLastLineCountsOnceALaterFileHasText() throws Exception {
        here.append("a", "1");
        Files.setLastModifiedTime(here.path("a"), FileTime.from(Instant.now().minusSeconds(61)));
        var reading = new SourceRuns(FileSource.of(here.folder()));
        assertThat(reading.once()).isEmpty();
        here.append("b", "2\n");
        assertThat(reading.once()).containsExactly("1", "2");
        here.append("a", "1\n");
        assertThat(reading.once()).containsExactly("1");
        assertThat(reading.warnings).singleElement().asString().contains("read as two lines");
    }

    @Test
    void aMovedInputGoesOnAndAnotherIsRefused() throws Exception {
        var name = new AtomicReference<>("a");
        var reading = new SourceRuns(() -> source(name.get()).lines(line -> line));
        here.append("a", "1\n");
        reading.once();
        here.append("other", "9\n");
        name.set("other");
        assertThatThrownBy(reading::once).hasMessageContaining("Name the same input");
        Files.createDirectory(here.path("new"));
        here.move("a", "new/b");
        name.set("new/b");
        here.append("new/b", "2\n");
        assertThat(reading.once()).containsExactly("2");
        here.rotate("new/b", "3\n");
        here.rotate("new/b", "4\n");
        assertThat(reading.once()).containsExactly("3", "4");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aFileThatIsSavedAnewGivesOnlyItsNewLines() throws Exception {
        here.append("log", "1\n");
        try (var reading = new SourceRuns(source("log").follow())) {
            reading.start(false);
            reading.pollUntil(1);
            here.append(".saved", "1\n2\n");
            Files.move(here.path(".saved"), here.path("log"), StandardCopyOption.ATOMIC_MOVE);
            reading.catchUp();
            assertThat(reading.lines).containsExactly("1", "2");
        }
    }

    @Test
    void aRunDoesNotReadTheMiddleOfWhatItHasHad() throws Exception {
        here.append("log", "line\n".repeat(500_000));
        var reading = new SourceRuns(source("log"));
        assertThat(reading.once()).hasSize(500_000);
        try (var file = FileChannel.open(here.path("log"), WRITE)) {
            file.write(UTF_8.encode("altered"), 100_000);
        }
        here.append("log", "new\n");
        assertThat(reading.once()).containsExactly("new");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aLargeFolderKeepsFewFilesOpen() throws Exception {
        List<String> lines =
                IntStream.range(1000, 1700).mapToObj(Integer::toString).toList();
        for (String line : lines) {
            here.append(line, line + "\n");
        }
        int before = openFiles();
        try (var reading = new SourceRuns(FileSource.of(here.folder()).follow())) {
            reading.start(false);
            while (reading.poll() == Source.Status.MORE) {
                assertThat(openFiles() - before).isLessThan(FileScanner.MOST_OPEN_FILES + 20);
            }
            assertThat(reading.lines).isEqualTo(lines);
        }
    }

    private static int openFiles() {
        return Objects.requireNonNull(new File("/proc/self/fd").list()).length;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aNumberedLogThatIsRotatedBesideTheInputIsNoPartOfIt(boolean byCopying) throws Exception {
        here.append("app.log", "1\n2\n");
        here.append("app-2.log", "another\nprogram's\n");
        var reading = new SourceRuns(source("app.log"));
        reading.once();
        for (String name : List.of("app.log", "app-2.log")) {
            if (byCopying) {
                Files.copy(here.path(name), here.path(name + ".1"));
                Files.writeString(here.path(name), "");
            } else {
                here.move(name, name + ".1");
            }
        }
        here.append("app-2.log", "more of that\n");
        here.append("app.log", "3\n");
        assertThat(reading.once()).containsExactly("3");
        here.append("app-2.log", "and more\n");
        assertThat(reading.once()).isEmpty();
        assertThat(reading.warnings).isEmpty();
    }

    @Test
    void aCounterBeforeTheExtensionIsRotationWhereTheInputGetsOne() throws Exception {
        here.append("app.log", "1\n");
        var reading = new SourceRuns(source("app.log"));
        reading.once();
        here.move("app.log", "app.2.log");
        here.append("app.1.log", "2\n");
        here.append("app.log", "3\n");
        assertThat(reading.once()).containsExactly("2", "3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"in place", "by renaming", "with a backup"})
    void whatHasNotBeenGivenMayBeEdited(String how) throws Exception {
        here.append("log", "1\n2\nwrong");
        var reading = new SourceRuns(source("log"));
        reading.once();
        if (how.equals("with a backup")) {
            here.move("log", "log~");
        }
        Files.writeString(here.path(how.equals("by renaming") ? ".saved" : "log"), "1\n2\n3\n");
        if (how.equals("by renaming")) {
            Files.move(here.path(".saved"), here.path("log"), StandardCopyOption.ATOMIC_MOVE);
        }
        assertThat(reading.once()).containsExactly("3");
        assertThat(reading.once()).isEmpty();
        assertThat(reading.warnings).isEmpty();
    }

    @Test
    void aHeaderAloneDoesNotMakeATruncationAnEdit() throws Exception {
        here.append("log", "header\nhalf a li");
        var reading = new SourceRuns(source("log"));
        reading.once();
        Files.writeString(here.path("log"), "header\n2\n");
        assertThat(reading.once()).containsExactly("2");
        assertThat(reading.warnings).singleElement().asString().contains("may be lost");
    }

    @Test
    void aFileThatIsSavedWithABackupGivesOnlyItsNewLines() throws Exception {
        here.append("log", "1\n2\n");
        var reading = new SourceRuns(source("log"));
        reading.once();
        here.move("log", "log.bak");
        here.append("log", "1\n2\n3\n");
        assertThat(reading.once()).containsExactly("3");
    }

    @Test
    void aDecoderEndsTheRunWithAConnectorException() throws Exception {
        here.append("log", "1\n");
        var outage = new ConnectorException("The database is down.");
        var reading = new SourceRuns(() -> source("log").<String>lines(line -> {
            throw outage;
        }));
        assertThatThrownBy(reading::once).isSameAs(outage);
    }
}
