package io.mullion.cli;

import static io.mullion.cli.Workspace.CHECKPOINTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.mullion.cli.Workspace.Unbroken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real processes that meet a signal, a rival, a full disk or a damaged checkpoint, and still lose nothing. */
@Tag("slow")
@EnabledOnOs(OS.LINUX)
@Timeout(600)
class MishapTest {
    private static final String ROWS = "@in.csv --time t --key k --agg count --agg sum:v ";
    private static final String STREAMING = ROWS + "--window tumbling:1m --out-of-order 10s --late-output @late";
    private static final String FLAGS = STREAMING + " --output @out";

    private Workspace here;

    @BeforeEach
    void writeInput(@TempDir Path folder) throws IOException {
        here = new Workspace(folder);
        Files.writeString(here.path("in.csv"), Events.csv(60_000, 50, 1));
    }

    /** Its results go to a pipe that nobody reads yet, so it cannot finish before the test has had its turn. */
    private Command heldMidRun(String flags) throws Exception {
        var command = new Command(here, STREAMING + flags);
        command.await(command::hasOutput);
        return command;
    }

    @ParameterizedTest
    @CsvSource({"INT, 2", "TERM, 15"})
    void aSignalTakesALastCheckpoint(String signal, int number) throws Exception {
        assumeFalse(isIgnored(number), "a shell has told this process and its children to ignore the signal");
        String whole = here.run(STREAMING).out();
        String late = here.bytes("late");
        try (var command = heldMidRun(CHECKPOINTS + " --checkpoint-every 1h")) {
            command.signal(signal);
            command.await(() -> command.hasThread("mullion-stop"));
            Outcome stopped = command.outcome();
            stopped.failsWith(128 + number, "Stopped after ", "with a checkpoint");
            assertThat(here.newest()).isEqualTo(1);
            assertThat(stopped.out() + here.run(STREAMING + CHECKPOINTS).out()).isEqualTo(whole);
            assertThat(here.bytes("late")).isEqualTo(late);
        }
    }

    private static boolean isIgnored(int signal) throws IOException {
        String mask = Files.readString(Path.of("/proc/self/status")).replaceAll("(?s).*SigIgn:\\s*(\\w+).*", "$1");
        return (Long.parseUnsignedLong(mask, 16) >> (signal - 1) & 1) == 1;
    }

    @Test
    void withoutCheckpointsASignalEndsTheRunAtOnce() throws Exception {
        try (var command = heldMidRun("")) {
            command.signal("TERM");
            command.await(() -> false);
            assertThat(command.outcome())
                    .extracting(Outcome::status, Outcome::err)
                    .containsExactly(143, "");
        }
    }

    @Test
    void aSecondProcessIsKeptOut() throws Exception {
        String whole = here.run(STREAMING).out();
        String late = here.bytes("late");
        try (var first = heldMidRun(CHECKPOINTS);
                var second = new Command(here, STREAMING + CHECKPOINTS)) {
            second.outcome().failsWith(1, "Another job is using the checkpoints");
            assertThat(first.outcome().out()).isEqualTo(whole);
            assertThat(here.bytes("late")).isEqualTo(late);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--window tumbling:1m --out-of-order 10s --late-output @late, Cannot write",
        "--window tumbling:1m, Cannot take a checkpoint"
    })
    void aFailedWriteLeavesARunThatResumes(String mode, String message) throws Exception {
        String flags = ROWS + mode + " --output @out";
        Unbroken unbroken = here.unbroken(flags);
        here.run(flags + CHECKPOINTS, Workspace.after(10)).failsWith(130, "with a checkpoint");
        List<String> smallFiles = List.of("sh", "-c", "ulimit -f 1000; exec \"$@\"", "sh");
        try (var command = new Command(here, smallFiles, "", flags + CHECKPOINTS + " --checkpoint-every 20ms")) {
            Outcome failed = command.outcome();
            assertThat(failed.err()).contains("mullion: " + message).doesNotContain("Exception");
            assertThat(failed.status()).isEqualTo(1);
        }
        Outcome resumed = here.run(flags + CHECKPOINTS);
        assertThat(resumed.err()).startsWith("Resumed after");
        here.assertEndedAs(unbroken, resumed);
    }

    @Test
    void aDamagedCheckpointLeavesTheOutputsAlone() throws Exception {
        here.run(FLAGS + CHECKPOINTS, Workspace.after(30_000));
        Path newest = here.path("ck/checkpoint-" + here.newest());
        byte[] flipped = Files.readAllBytes(newest);
        byte[] truncated = Arrays.copyOf(flipped, flipped.length / 2);
        flipped[flipped.length / 2] ^= 0x10;
        String outputs = here.bytes("out") + here.bytes("late");
        for (byte[] damaged : List.of(truncated, flipped)) {
            Files.write(newest, damaged);
            try (var command = new Command(here, FLAGS + CHECKPOINTS)) {
                command.outcome().failsWith(1, newest + " is damaged");
            }
            assertThat(here.bytes("out") + here.bytes("late")).isEqualTo(outputs);
        }
    }
}
