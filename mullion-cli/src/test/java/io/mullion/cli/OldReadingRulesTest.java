package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A run that release 0.1.0 stopped ends as it would have there. Before and after the stop its input has lone quotes,
 * rows like the header, amounts and dashes, all of which a new run reads otherwise.
 */
class OldReadingRulesTest {
    private static final Path FIXTURE = Path.of("src/test/resources/old-reading-rules");

    @Test
    void aResumedRunReadsAsItBegan(@TempDir Path folder) throws IOException {
        var here = new Workspace(folder);
        Files.createDirectory(here.path("ck"));
        for (String file : List.of("in.tsv", "out", "ck/checkpoint-1")) {
            Files.copy(FIXTURE.resolve(file), here.path(file));
        }
        Outcome resumed = here.run(Files.readString(FIXTURE.resolve("flags")).strip() + Workspace.CHECKPOINTS);
        assertThat(resumed.status()).as(resumed.err()).isZero();
        assertThat(resumed.err())
                .startsWith("Resumed after 20 rows")
                .contains("80 rows read", "Skipped 8 repeated headers", "Missing: 8 values", "Set aside 40 bad rows");
        assertThat(here.bytes("out")).isEqualTo(Files.readString(FIXTURE.resolve("expected")));
    }
}
