package io.mullion.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.connect.file.FileSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileSourceContractTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theFileSourceKeepsTheContract(boolean follows, @TempDir Path folder) throws IOException {
        // Each file takes two blocks.
        List<String> lines =
                IntStream.range(0, 3000).mapToObj(i -> i + "x".repeat(1000)).toList();
        Files.write(folder.resolve("a"), lines.subList(0, 1500));
        try (var out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("b.gz")))) {
            out.write((String.join("\r\n", lines.subList(1500, 3000)) + "\n").getBytes(UTF_8));
        }
        FileSource files = follows ? FileSource.of(folder).follow() : FileSource.of(folder);
        SourceCheck.of(() -> files.lines(line -> line), lines).verify();
    }
}
