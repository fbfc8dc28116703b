package io.mullion.cli;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * A job with --once in format version 2, which every later release must resume. Its folder has its own outputs, a CSV file that
 * ends within a quote, and a JSON array that is still open. If this fails, mend the code, and never a released fixture.
 */
class GrowingFixtureTest {
    private static final Path FIXTURE = Path.of("src/test/resources/stopped-runs/growing-2");

    private static String once(Workspace here) {
        Outcome outcome = here.run(
                here.folder() + " " + Shorthand.COLUMNS + " --window tumbling:10s --agg sum:v --out-of-order 0s"
                        + " --output @out --bad-rows @bad --once" + Workspace.CHECKPOINTS);
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome.err();
    }

    @Test
    void resumes(@TempDir Path folder) throws IOException {
        var here = new Workspace(folder);
        FixtureTest.copy(FIXTURE, folder);
        Files.writeString(here.path("1.csv"), "nes\"\na;soon;0;\n", APPEND);
        Files.writeString(here.path("2.json"), "{\"k\":\"a\",\"t\":21,\"v\":16}]\n", APPEND);

        assertThat(once(here)).contains("7 rows read").doesNotContain("lost", "late");
        assertThat(Shorthand.results(here.bytes("out").lines().skip(1).toList()))
                .containsExactly("a 0-10 1", "a 10-20 14");
        assertThat(here.bytes("bad").lines().skip(1))
                .satisfiesExactly(
                        first -> assertThat(first).contains("line 3,", "never"),
                        second -> assertThat(second).contains("line 7,", "soon"));
    }

    /** Writes the fixture anew. The position holds absolute names, so the folder has a plain one. */
    @Test
    @EnabledIfSystemProperty(named = "fixture", matches = "growing-2")
    void write() throws IOException {
        var here = new Workspace(Files.createDirectory(Path.of(System.getProperty("java.io.tmpdir"), "growing")));
        Files.writeString(here.path("1.csv"), "k;t;v;note\na;1;1;\na;never;0;\na;11;2;\na;13;4;\"two\nli");
        Files.writeString(here.path("2.json"), "[{\"k\":\"a\",\"t\":12,\"v\":8},\n");
        once(here);
        Files.delete(here.path("ck/lock"));
        FixtureTest.copy(here.folder(), FIXTURE);
    }
}
