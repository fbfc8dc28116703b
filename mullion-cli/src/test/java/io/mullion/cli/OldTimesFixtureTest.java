package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs that release 0.1.0 stopped, on times that are now read otherwise. Each must end with what that release's unbroken
 * run wrote, which is in {@code expected}.
 */
class OldTimesFixtureTest {
    @ParameterizedTest
    @ValueSource(strings = {"no-pattern", "pattern", "swapped-pattern"})
    void resumesByTheOldRules(String name, @TempDir Path folder) throws IOException {
        Path fixture = Path.of("src/test/resources/stopped-on-times", name);
        try (Stream<Path> files = Files.walk(fixture)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = folder.resolve(fixture.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        var here = new Workspace(folder);
        Outcome resumed = here.run(here.bytes("flags").strip() + Workspace.CHECKPOINTS);
        assertThat(resumed.err()).startsWith("Resumed after ");
        assertThat(resumed.status()).as(resumed.err()).isZero();
        assertThat(here.bytes("out")).isEqualTo(here.bytes("expected"));
    }
}
