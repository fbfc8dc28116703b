package io.mullion.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.resume.StopSignal;
import io.mullion.table.sort.SpillSpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** A folder for a run's files. In flags, {@code @name} is a file in it. */
record Workspace(Path folder) {
    static final String CHECKPOINTS = " --checkpoint-dir @ck";

    Path path(String name) {
        return folder.resolve(name);
    }

    List<String> arguments(String flags) {
        return Stream.of(flags.trim().split(" +"))
                .map(word -> word.startsWith("@") ? path(word.substring(1)).toString() : word)
                .toList();
    }

    Outcome run(String flags) {
        return run(flags, () -> false);
    }

    /** Runs any subcommand, which is the first word. */
    Outcome command(String words, Object... more) {
        List<String> all = arguments(words);
        return Outcome.of(
                new byte[0],
                false,
                new SpillSpace(1 << 20, folder),
                all.get(0),
                Stream.concat(all.stream().skip(1), Stream.of(more)).toArray());
    }

    Outcome run(String flags, StopSignal stop) {
        return Outcome.running(stop, arguments(flags));
    }

    /** A signal that comes once the run has looked for one so many times: about once for each row. */
    static StopSignal after(long looks) {
        var left = new AtomicLong(looks);
        return () -> left.decrementAndGet() < 0;
    }

    /** Runs without checkpoints, and takes the outputs away again. */
    Unbroken unbroken(String flags) throws IOException {
        Outcome outcome = run(flags);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        var unbroken = new Unbroken(bytes("out"), bytes("late"), outcome.err());
        Files.deleteIfExists(path("out"));
        Files.deleteIfExists(path("late"));
        return unbroken;
    }

    /** What a run must end with. */
    record Unbroken(String out, String late, String err) {}

    void assertEndedAs(Unbroken unbroken, Outcome outcome) throws IOException {
        assertThat(outcome.status()).as(outcome.err()).isZero();
        assertSame("out", unbroken.out());
        assertSame("late", unbroken.late());
        assertThat(outcome.err().replaceFirst("^(Resumed|Nothing to do).*\n", ""))
                .isEqualTo(unbroken.err());
    }

    private void assertSame(String name, String expected) throws IOException {
        // A failed isEqualTo would print megabytes.
        assertThat(Arrays.mismatch(bytes(name).toCharArray(), expected.toCharArray()))
                .as("the first byte at which %s differs", name)
                .isEqualTo(-1);
    }

    /** A character for each byte. */
    String bytes(String name) throws IOException {
        return Files.exists(path(name)) ? Files.readString(path(name), ISO_8859_1) : "no such file";
    }

    /** The content and date of every file. */
    Map<Path, String> snapshot() throws IOException {
        Map<Path, String> files = new TreeMap<>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                files.put(
                        file,
                        Files.getLastModifiedTime(file) + " "
                                + bytes(file.toString()).hashCode());
            }
        }
        return files;
    }

    /** The number of the newest checkpoint, or 0. */
    long newest() throws IOException {
        if (!Files.exists(path("ck"))) {
            return 0;
        }
        try (Stream<Path> files = Files.list(path("ck"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.startsWith("checkpoint-"))
                    .mapToLong(name -> Long.parseLong(name.substring("checkpoint-".length())))
                    .max()
                    .orElse(0);
        }
    }
}
