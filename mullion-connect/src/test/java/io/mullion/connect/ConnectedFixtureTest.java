package io.mullion.connect;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.connect.file.FileSink;
import io.mullion.connect.file.FileSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * A stopped job in format version 2, which every later release must resume. It has a rotated file, a half-written line, two
 * partitions, a bad element and two files of results. If this fails, mend the code, and never a released fixture.
 */
class ConnectedFixtureTest {
    private static final Path FIXTURE = Path.of("src/test/resources/stopped-job-2");

    private static List<String> runOnce(Path folder, String... script) {
        var job = new Counting();
        var lines = job.connect.read(
                "lines",
                FileSource.of(folder.resolve("app.log")).lines(line -> line),
                Counting.IN_ORDER.withTimestampAssigner(
                        (line, none) -> Long.parseLong(line.substring(line.indexOf('@') + 1))));
        var parts = job.connect.read("parts", new ScriptedSource(script), Counting.IN_ORDER);
        job.connect.write(
                "out", Counting.count(lines.union(parts)), FileSink.lines(folder.resolve("out"), line -> line));
        job.connect.writeBadElements(
                "bad",
                FileSink.lines(folder.resolve("bad"), bad -> bad.element().toString()));
        job.connect.once().run(Counting.in(folder.resolve("ck")));
        return job.messages;
    }

    @Test
    void resumes(@TempDir Path folder) throws IOException {
        copy(FIXTURE, folder);
        Files.writeString(folder.resolve("app.log"), "3\nworse\na@35\n", APPEND);

        // Only q's stored watermark, 24, lets the second window fire.
        assertThat(runOnce(folder, "read", "before", "q: p: b@36")).isEmpty();
        assertThat(Files.readAllLines(folder.resolve("out")))
                .startsWith("a 0-10 2")
                .containsExactlyInAnyOrder("a 0-10 2", "a 10-20 3", "b 10-20 1");
        assertThat(Files.readAllLines(folder.resolve("bad"))).containsExactly("bad", "worse");
    }

    /** Writes the fixture anew. The position holds absolute names, so the folder has a plain one. */
    @Test
    @EnabledIfSystemProperty(named = "fixture", matches = "stopped-job-2")
    void write() throws IOException {
        Path folder = Files.createDirectory(Path.of(System.getProperty("java.io.tmpdir"), "stopped-job"));
        Files.writeString(folder.resolve("app.log"), "a@1\nbad\na@2\n");
        runOnce(folder, "p: b@14 q:");
        Files.move(folder.resolve("app.log"), folder.resolve("app.log.1"));
        Files.writeString(folder.resolve("app.log"), "a@11\na@12\na@1");
        runOnce(folder, "read", "p: q: b@25");
        Files.delete(folder.resolve("ck/lock"));
        copy(folder, FIXTURE);
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = to.resolve(from.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
    }
}
