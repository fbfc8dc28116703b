package io.mullion.examples.flink;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TakingsTest {
    @Test
    void writesEachWindowOnce(@TempDir Path output) throws Exception {
        Takings.main(new String[] {output.toUri().toString(), "20000", "1000000"});

        Results.assertExact(Results.committed(output), Results.bruteForce(20_000));
    }
}
