package io.mullion.conformance;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The cases recorded from Flink, which are kept beside the project and not in it. */
final class SharedCases {
    private static final Path FILE = Path.of("../../shared/conformance/cases.jsonl");

    private SharedCases() {}

    /** Skips the calling test if the cases are not there. */
    static List<Scenario> read() throws IOException {
        assumeTrue(
                Files.exists(FILE),
                () -> "No conformance cases at " + FILE.toAbsolutePath().normalize());
        return ScenarioFormat.read(FILE);
    }
}
