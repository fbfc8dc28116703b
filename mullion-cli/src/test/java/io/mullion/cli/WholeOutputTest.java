package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.cli.run.Environment;
import io.mullion.table.sort.SpillSpace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A file that is not whole never passes for one that is. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class WholeOutputTest {
    private static final String FLAGS = " --time t --window tumbling:1s --agg count --out-of-order 0s ";
    private static final String HEADER = "t,v\n";

    private final Workspace here;

    WholeOutputTest(@TempDir Path folder) throws IOException {
        here = new Workspace(folder);
        Files.createDirectory(here.path("sub"));
        Files.writeString(here.path("in.csv"), HEADER + rows(0, 4000));
    }

    /** Each second has a result, a late row and a bad one. */
    private static String rows(int from, int to) {
        var text = new StringBuilder();
        for (int i = from; i < to; i++) {
            text.append(1_700_000_000 + i).append(",a\n1600000000,late\nnever,bad\n");
        }
        return text.toString();
    }

    enum Mishap {
        REMOVED,
        FOLDER_REMOVED,
        MOVED,
        REPLACED,
        EMPTIED;

        void strike(Path file) throws IOException {
            switch (this) {
                case REMOVED -> Files.delete(file);
                case FOLDER_REMOVED -> {
                    Files.delete(file);
                    Files.delete(file.getParent());
                }
                case MOVED -> Files.move(file, file.resolveSibling("elsewhere"));
                case REPLACED -> {
                    Files.delete(file);
                    Files.writeString(file, "another's");
                }
                case EMPTIED -> Files.writeString(file, "");
            }
        }
    }

    static List<Object[]> mishapsOfEachFile() {
        List<Object[]> cases = new ArrayList<>();
        for (String option : List.of("--output", "--late-output", "--bad-rows")) {
            for (Mishap mishap : Mishap.values()) {
                cases.add(new Object[] {option, mishap});
            }
        }
        return cases;
    }

    private static String writing(String option) {
        return FLAGS + option + " @sub/x" + (option.equals("--bad-rows") ? "" : " --bad-rows @bad");
    }

    private static boolean hasBytes(Path file) {
        return file.toFile().length() > 0;
    }

    private static void strikeOnce(AtomicBoolean struck, Mishap mishap, Path file) {
        try {
            if (hasBytes(file) && !struck.getAndSet(true)) {
                mishap.strike(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @ParameterizedTest
    @MethodSource("mishapsOfEachFile")
    void aRunWithCheckpointsFails(String option, Mishap mishap) {
        var struck = new AtomicBoolean();
        here.run("@in.csv" + writing(option) + Workspace.CHECKPOINTS, () -> {
                    strikeOnce(struck, mishap, here.path("sub/x"));
                    return false;
                })
                .failsWith(1, "Cannot write " + here.path("sub/x"), "during the run");
    }

    @ParameterizedTest
    @MethodSource("mishapsOfEachFile")
    void aRunOnAPipeFails(String option, Mishap mishap) throws Exception {
        Path file = here.path("sub/x");
        var pipe = new PipedOutputStream();
        try (var run = new Running(here.arguments("-" + writing(option)), new PipedInputStream(pipe, 4096), false)) {
            pipe.write((HEADER + rows(0, 5)).getBytes(UTF_8));
            pipe.flush();
            run.await(() -> hasBytes(file));
            mishap.strike(file);
            pipe.close();
            run.outcome().failsWith(1, "Cannot write " + file, "during the run");
        }
        if (mishap == Mishap.REPLACED) {
            assertThat(file).hasContent("another's");
        } else {
            assertThat(file).doesNotExist();
        }
    }

    /** Something to do at each write to standard output. */
    private interface Reader {
        void take() throws IOException;
    }

    private Outcome readBy(Reader reader, String flags) {
        var err = new ByteArrayOutputStream();
        var out = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                reader.take();
            }

            @Override
            public void write(byte[] bytes, int offset, int count) throws IOException {
                reader.take();
            }
        };
        var environment = new Environment(
                InputStream.nullInputStream(),
                out,
                new PrintStream(err, true, UTF_8),
                false,
                SpillSpace.standard(),
                () -> false,
                false);
        int status = Main.execute(here.arguments("run @in.csv" + flags).toArray(String[]::new), environment);
        return new Outcome(status, "", err.toString(UTF_8));
    }

    @ParameterizedTest
    @EnumSource(Mishap.class)
    void aDisturbedDraftIsNotRenamed(Mishap mishap) {
        var struck = new AtomicBoolean();
        readBy(() -> strikeOnce(struck, mishap, here.path("sub/x.partial")), writing("--late-output"))
                .failsWith(1, "x.partial was", "during the run");
        assertThat(here.path("sub/x")).doesNotExist();
    }

    @Test
    void aReportWhoseFolderIsGoneFails() {
        readBy(() -> Files.deleteIfExists(here.path("sub")), FLAGS + "--bad-rows @bad --report @sub/r.html")
                .failsWith(1, "Cannot write " + here.path("sub/r.html"));
    }

    private static void closed() throws IOException {
        throw new IOException("Broken pipe");
    }

    @Test
    void aClosedPipeLeavesDraftsAndSaysSo() throws IOException {
        Files.writeString(here.path("late"), "earlier");
        Outcome outcome = readBy(WholeOutputTest::closed, FLAGS + "--late-output @late --bad-rows @bad --report @r");
        assertThat(outcome.status()).isZero();
        assertThat(outcome.err()).contains("late was not finished", "bad was not finished", "r was not finished");
        assertThat(here.path("late")).hasContent("earlier");
        assertThat(here.bytes("late.partial")).startsWith(HEADER + "1600000000,late\n");
        assertThat(here.bytes("bad.partial")).contains("never,bad");
        assertThat(here.path("bad")).doesNotExist();
        assertThat(here.path("r")).doesNotExist();
    }

    @Test
    void aClosedPipeWithCheckpointsSaysSo() {
        Outcome outcome = readBy(WholeOutputTest::closed, writing("--late-output") + Workspace.CHECKPOINTS);
        assertThat(outcome.status()).isZero();
        assertThat(outcome.err()).contains("--late-output " + here.path("sub/x") + " was not finished");
    }

    @Test
    void aStoppedRunOnAPipeLeavesDrafts() throws Exception {
        try (var pipe = new PipedOutputStream();
                var run = new Running(
                        here.arguments("-" + writing("--late-output")), new PipedInputStream(pipe), false)) {
            pipe.write((HEADER + rows(0, 5)).getBytes(UTF_8));
            pipe.flush();
            run.await(() -> hasBytes(here.path("sub/x")));
            assertThat(run.stop().status()).isEqualTo(130);
        }
        assertThat(here.path("sub/x")).doesNotExist();
        assertThat(here.bytes("sub/x.partial")).startsWith(HEADER);
    }

    @Test
    void noDraftMayBeAnInput() throws IOException {
        Files.copy(here.path("in.csv"), here.path("x.partial"));
        here.run("@x.partial" + FLAGS + "--late-output @x").failsWith(2, "also an input");
        here.run("@x.partial" + FLAGS + "--bad-rows @x").failsWith(2, "also an input");
    }
}
