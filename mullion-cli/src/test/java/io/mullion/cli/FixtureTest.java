package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.cli.Workspace.Unbroken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Stopped runs, which every later release must resume. If this fails, the stored format has changed: mend the code, and
 * never the fixtures of a released version. Those whose names end in a number have that version, and the others version 1.
 */
class FixtureTest {
    private static final Path FIXTURES = Path.of("src/test/resources/stopped-runs");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "accumulators",
                "rows",
                "mended",
                "ranked",
                "accumulators-2",
                "rows-2",
                "expressions-2",
                "trailing-2",
                "percentiles-2",
                "sorted-2",
                "filled-2"
            })
    void resumes(String name, @TempDir Path folder) throws IOException {
        var here = new Workspace(folder);
        Files.copy(FIXTURES.resolve("in.csv"), here.path("in.csv"));
        String flags = Files.readString(FIXTURES.resolve(name).resolve("flags")).strip();
        Unbroken unbroken = here.unbroken(flags);
        copy(FIXTURES.resolve(name), folder);

        Outcome resumed = here.run(flags + Workspace.CHECKPOINTS);
        assertThat(resumed.err()).startsWith("Resumed after ");
        here.assertEndedAs(unbroken, resumed);
    }

    /** Writes the fixture that {@code -Dfixture} names, whose folder has only its flags so far. */
    @Test
    @EnabledIfSystemProperty(named = "fixture", matches = ".+")
    void write(@TempDir Path folder) throws IOException {
        Path fixture = FIXTURES.resolve(System.getProperty("fixture"));
        var here = new Workspace(folder);
        Files.copy(FIXTURES.resolve("in.csv"), here.path("in.csv"));
        here.run(Files.readString(fixture.resolve("flags")).strip() + Workspace.CHECKPOINTS, Workspace.after(60));
        Files.delete(here.path("in.csv"));
        Files.delete(here.path("ck/lock"));
        copy(folder, fixture);
    }

    static void copy(Path from, Path to) throws IOException {
        for (Path file : filesIn(from)) {
            Path copy = to.resolve(from.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }
}
