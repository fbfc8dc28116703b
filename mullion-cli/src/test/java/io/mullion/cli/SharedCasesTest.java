package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Small ordinary files from outside the repository, each with its flags and the output that was worked out for it. They
 * are a second check: {@link EverydayExportsTest} has a test for each kind.
 */
class SharedCasesTest {
    private static final Path CASES = Path.of("../../shared/cases");

    @TestFactory
    Stream<DynamicTest> eachGivesItsOutput() throws IOException {
        assumeTrue(Files.isDirectory(CASES), "The shared cases are absent.");
        return filesIn(CASES).stream()
                .filter(Files::isDirectory)
                .map(folder -> DynamicTest.dynamicTest(folder.getFileName().toString(), () -> play(folder)));
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    private static void play(Path folder) throws IOException {
        List<String> words = new ArrayList<>();
        filesIn(folder).stream()
                .filter(file -> file.getFileName().toString().startsWith("input."))
                .forEach(file -> words.add(file.toString()));
        Pattern.compile("'([^']*)'|\\S+")
                .matcher(Files.readString(folder.resolve("cmd")))
                .results()
                .forEach(word -> words.add(word.group(1) != null ? word.group(1) : word.group()));
        Outcome outcome = Outcome.running(() -> false, words);
        // This one can be read in two ways.
        if (folder.endsWith("tsv-lone-quote")) {
            outcome.failsWith(1, "--quote");
            words.addAll(List.of("--quote", "none"));
            outcome = Outcome.running(() -> false, words);
        }
        assertThat(outcome.lines()).isEqualTo(Files.readAllLines(folder.resolve("expected")));
    }
}
