package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LiveInputTest {
    private static final String HEADER = "k,t,v\n";
    private static final String COUNT = " " + Shorthand.COLUMNS + " --window tumbling:10s --agg count";
    private static final String FOLLOW = "@log --follow --out-of-order 0s" + COUNT;
    private final Workspace here;
    private final Pipe pipe = Pipe.open();

    LiveInputTest(@TempDir Path folder) throws IOException {
        here = new Workspace(folder);
    }

    private void append(String name, String text) throws IOException {
        Files.writeString(here.path(name), text, CREATE, APPEND);
    }

    private Running piped(String flags, boolean errTerminal) {
        return new Running(here.arguments("- " + flags), Channels.newInputStream(pipe.source()), errTerminal);
    }

    private void send(String text) throws IOException {
        pipe.sink().write(UTF_8.encode(text));
    }

    @Test
    void aFollowedFileIsReadAsItGrowsAndAHalfLineWaits() throws Exception {
        append("log", "");
        try (var run = new Running(here, FOLLOW)) {
            append("log", HEADER + "a,1,0\na,12,0\na,1");
            run.awaitResult("a 0-10 1");
            append("log", "3,0\na,20,0\n");
            run.awaitResult("a 10-20 2");
            Outcome outcome = run.stop();
            assertThat(outcome.status()).isEqualTo(130);
            assertThat(outcome.err()).contains("4 rows read, 2 results", "still open");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aRenamedFileIsReadToItsEndAndThenItsSuccessors() throws Exception {
        append("log", HEADER + "a,1,0\na,11,0\n");
        try (var run = new Running(here, FOLLOW)) {
            run.awaitResult("a 0-10 1");
            Files.move(here.path("log"), here.path("log.1"));
            append("log", "");
            Thread.sleep(100);
            append("log.1", "a,12,0");
            append("log", HEADER + "a,21,0\n");
            run.awaitResult("a 10-20 2");
            Files.delete(here.path("log"));
            append("log", "a,31,0\n");
            run.awaitResult("a 20-30 1");
            assertThat(run.stop().err()).contains("5 rows read").doesNotContain("late");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"a,21,0\n", HEADER + "b,13,0\nb,14,0\nb,15,0\nb,21,0\n"})
    void aFileThatIsCutAndFilledAgainIsReadFromItsStart(String refill) throws Exception {
        append("log", HEADER + "a,1,0\na,11,0\n");
        try (var run = new Running(here, FOLLOW)) {
            run.awaitResult("a 0-10 1");
            Files.writeString(here.path("log"), refill);
            run.awaitResult("a 10-20 1");
            assertThat(run.stop().err()).contains(refill.startsWith("a") ? "3 rows read" : "6 rows read");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "UTF-16LE", "UTF-16BE", "UTF-32"})
    @DisabledOnOs(OS.WINDOWS)
    void rotationKeepsWideCharactersInStep(String written) throws Exception {
        Charset encoding = Charset.forName(written);
        Files.writeString(here.path("log"), HEADER + "a,1,0\na,11,0\n", encoding);
        try (var run = new Running(here, FOLLOW + " --encoding " + (written.endsWith("BOM") ? "UTF-16" : written))) {
            run.awaitResult("a 0-10 1");
            rotate((HEADER + "a,21,0\na,22,0").getBytes(encoding));
            run.awaitResult("a 10-20 1");
            rotate((HEADER + "a,31,0\n").getBytes(encoding));
            run.awaitResult("a 20-30 2");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void gzippedFilesRotateToo() throws Exception {
        Files.write(here.path("log"), gzip(HEADER + "a,1,0\na,11,0\n"));
        try (var run = new Running(here, FOLLOW)) {
            run.awaitResult("a 0-10 1");
            rotate(gzip(HEADER + "a,21,0\n"));
            run.awaitResult("a 10-20 1");
        }
    }

    private static byte[] gzip(String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private void rotate(byte[] successor) throws IOException {
        Files.delete(here.path("log"));
        Files.write(here.path("log"), successor);
    }

    @Test
    void aWriterThatKeepsItsPlaceAfterACutLeavesNoZerosInAKey() throws Exception {
        try (var writer = FileChannel.open(here.path("log"), CREATE, WRITE)) {
            writer.write(UTF_8.encode(HEADER + "a,1,0\n".repeat(20_000) + "a,11,0\n"));
            try (var run = new Running(here, FOLLOW)) {
                run.awaitResult("a 0-10 20000");
                Files.write(here.path("log"), new byte[0]);
                writer.write(UTF_8.encode("a,12,0\na,21,0\n"));
                run.await(() -> run.results().size() > 1);
                assertThat(run.results()).containsExactly("a 0-10 20000", "a 10-20 2");
            }
        }
    }

    @Test
    void aLineThatMayYetBeATitleIsNamedWhenTheRunIsStopped() throws Exception {
        append("log", "Sales\n" + HEADER + "a,1,0\na,11,0\na,never,0\n");
        try (var run = new Running(here, FOLLOW)) {
            run.awaitResult("a 0-10 1");
            assertThat(run.stop().err()).contains("2 rows read", "line 5", "never", "not counted");
        }
    }

    @Test
    void aFollowedRunsOutputGrowsInPlaceAndStaysWhenItIsStopped() throws Exception {
        append("log", HEADER + "a,1,0\na,11,0\n");
        try (var run = new Running(here, FOLLOW + " --output @out")) {
            run.await(() -> here.bytes("out").contains("\na,"));
            run.stop();
        }
        assertThat(here.bytes("out")).hasLineCount(2);
        try (var run = new Running(here, FOLLOW + " --output @out")) {
            append("log", "a,never,0\n");
            run.outcome().failsWith(1, "line 4");
        }
        assertThat(here.path("out")).doesNotExist();
        assertThat(here.bytes("out.partial")).hasLineCount(2);
    }

    @Test
    void anEndlessSourceNeedsAWayToFire() throws Exception {
        append("log", HEADER + "a,1,0\na,2,0\n");
        here.run("@log --follow" + COUNT).failsWith(2, "no end", "--out-of-order", "--processing-time");
        try (var run = new Running(here, "@log --follow --window count:2 --agg count")) {
            run.await(() -> run.rows().equals(List.of("2")));
        }
    }

    @Test
    void aPipeThatStaysOpenGetsAHintAndATerminalABar() throws Exception {
        try (var run = piped(COUNT, true)) {
            send(HEADER + "a,1,0\n");
            run.await(() -> run.err().contains("--out-of-order DUR or --processing-time"));
            pipe.sink().close();
            Outcome outcome = run.outcome();
            assertThat(outcome.rows()).hasSize(1);
            assertThat(outcome.err()).startsWith("1 row\r").contains("\r     \rHint", "1 row read");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tumbling:200ms",
                "session:200ms",
                "batch:9/200ms",
                "global --expire 200ms",
                "tumbling:200ms --top 1"
            })
    void processingTimeFiresByTheClockWhileNoRowComes(String window) throws Exception {
        long before = System.currentTimeMillis();
        try (var run = piped("--processing-time --key k --agg count --window " + window, false)) {
            send("k\na\n");
            run.await(() -> run.rows().size() == 1);
            String[] cells = run.rows().get(0).split(",", -1);
            assertThat(cells).startsWith("a").endsWith("1");
            if (cells.length > 2) {
                assertThat(Instant.parse(cells[2]).toEpochMilli()).isBetween(before, System.currentTimeMillis());
            }
            pipe.sink().close();
            assertThat(run.outcome().err()).startsWith("1 row read, 1 result").doesNotContain("\r");
        }
    }

    @Test
    void noProcessingTimeWindowFiresTwice() {
        List<String> rows = Outcome.piping(
                        "k\n" + "a\n".repeat(300_000), "--processing-time --window tumbling:1ms --agg count --flush")
                .rows();
        assertThat(rows).map(row -> row.substring(0, row.indexOf(','))).doesNotHaveDuplicates();
        assertThat(rows.stream()
                        .mapToLong(row -> Long.parseLong(row.substring(row.lastIndexOf(',') + 1)))
                        .sum())
                .isEqualTo(300_000);
    }

    @Test
    void openProcessingTimeWindowsAreFlushedOrCounted() {
        String flags = "--processing-time --window session:1h --agg count";
        Outcome dropped = Outcome.piping("k\na\nb\n", flags);
        assertThat(dropped.rows()).isEmpty();
        assertThat(dropped.err()).contains("2 rows were left in unfinished windows", "--flush");
        assertThat(Outcome.piping("k\na\nb\n", flags + " --flush").rows())
                .singleElement()
                .asString()
                .endsWith(",2");
        Outcome.piping("", flags + " --out-of-order 1s").failsWith(2, "no row is out of order");
    }

    @Test
    void aSignalBeforeAPipeEndsLeavesOnlyAPartialFile(@TempDir Path folder) throws Exception {
        var place = new Workspace(folder);
        try (var rows = new PipedOutputStream();
                var run = new Running(
                        place.arguments("- " + Shorthand.COLUMNS
                                + " --window tumbling:10s --agg count --out-of-order 0s --output @out"),
                        new PipedInputStream(rows),
                        false)) {
            rows.write(("k,t,v\n" + Shorthand.lines("a@1 a@11")).getBytes(StandardCharsets.UTF_8));
            rows.flush();
            run.await(() -> place.bytes("out").contains("a,"));
            assertThat(run.stop().err()).contains("2 rows read", "Stopped").doesNotContain("to go on");
        }
        assertThat(place.path("out")).doesNotExist();
        assertThat(place.bytes("out.partial")).hasLineCount(2);
    }

    @Test
    void aMisspelledFieldOfAFollowedFileIsFoundWithoutItsEnd(@TempDir Path folder) throws Exception {
        var place = new Workspace(folder);
        Files.writeString(place.path("log"), "{\"t\":1}\n".repeat(100) + "{\"t\":11,\"k\":\"a\"}\n");
        String flags = "@log " + Shorthand.COLUMNS + " --window tumbling:10s --agg count --out-of-order 0s";
        place.run(flags + " --follow").failsWith(2, "\"k\"", "--sparse");
        assertThat(place.run(flags).rows()).hasSize(2);
        try (var run = new Running(place, flags + " --follow --sparse")) {
            run.awaitResult(" 0-10 100");
        }
    }
}
