package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.cli.run.Environment;
import io.mullion.table.resume.StopSignal;
import io.mullion.table.sort.SpillSpace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What a run of the command left behind. */
record Outcome(int status, String out, String err) {

    /** Runs on standard input. The flags are split at spaces; the further arguments are not. */
    static Outcome piping(String input, String flags, Object... more) {
        return of(input.getBytes(UTF_8), false, SpillSpace.standard(), "run - " + flags, more);
    }

    /** Runs on the files among the further arguments. */
    static Outcome running(String flags, Object... more) {
        return of(new byte[0], false, SpillSpace.standard(), "run " + flags, more);
    }

    /** Runs {@code mullion run} with these words, under a signal that can stop it. */
    static Outcome running(StopSignal stop, List<String> words) {
        return of(new byte[0], false, SpillSpace.standard(), stop, arguments("run", words.toArray()));
    }

    static Outcome of(byte[] input, boolean terminal, SpillSpace spill, String words, Object... more) {
        return of(input, terminal, spill, () -> false, arguments(words, more));
    }

    private static Outcome of(byte[] input, boolean terminal, SpillSpace spill, StopSignal stop, String[] arguments) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        int status = Main.execute(
                arguments,
                new Environment(
                        new ByteArrayInputStream(input),
                        out,
                        new PrintStream(err, true, UTF_8),
                        terminal,
                        spill,
                        stop,
                        false));
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Waits for a process whose output fits its pipe. */
    static Outcome of(Process process) throws IOException, InterruptedException {
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), out, err);
    }

    static String[] arguments(String words, Object... more) {
        return Stream.concat(
                        Arrays.stream(words.split(" ")), Arrays.stream(more).map(Object::toString))
                .toArray(String[]::new);
    }

    /** The output of a run that must have succeeded. */
    List<String> lines() {
        assertThat(status).as(err).isZero();
        return out.lines().toList();
    }

    /** The lines of the output after its header. The run must have succeeded. */
    List<String> rows() {
        return lines().stream().skip(1).toList();
    }

    void failsWith(int expectedStatus, String... messageParts) {
        assertThat(err)
                .startsWith("mullion: ")
                .contains(messageParts)
                .doesNotContain("Exception")
                .hasLineCount(1);
        assertThat(status).as(err).isEqualTo(expectedStatus);
    }

    void failsWithAfterResume(int expectedStatus, String... messageParts) {
        assertThat(err).startsWith("Resumed");
        new Outcome(status, out, err.substring(err.indexOf('\n') + 1)).failsWith(expectedStatus, messageParts);
    }
}
