package io.mullion.cli;

import static io.mullion.cli.Manual.BLOCK;
import static io.mullion.cli.Manual.JAVA;
import static io.mullion.cli.Manual.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Pipeline;
import io.mullion.cli.spec.InspectOptions;
import io.mullion.cli.spec.RunOptions;
import io.mullion.table.sort.SpillSpace;
import io.mullion.table.spec.RulesVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Does what the manual and the help say, in a shell, so that they cannot rot. */
@Timeout(300)
class DocsTest {
    @TempDir
    Path folder;

    private Manual manual;

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "CONTRIBUTING.md", "mullion-examples/README.md")
                                    .map(ROOT::resolve),
                            docs.filter(page -> page.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    private static List<String> blocks(Path page, String language) throws IOException {
        return BLOCK.matcher(Files.readString(page))
                .results()
                .filter(block -> block.group(1).equals(language))
                .map(block -> block.group(2))
                .toList();
    }

    @BeforeEach
    void furnish() throws IOException {
        manual = Manual.in(folder);
    }

    /** A command on the samples is run. Any other needs what only its reader has, so its arguments are checked. */
    private boolean follow(String line, String shown) throws IOException, InterruptedException {
        if (!line.contains("samples/")) {
            String[] words = manual.shell("printf '%s\\n' " + line, "").lines().toArray(String[]::new);
            if (words[1].equals("inspect")) {
                new CommandLine(new InspectOptions()).parseArgs(Arrays.copyOfRange(words, 2, words.length));
            } else {
                var options = new RunOptions();
                new CommandLine(options).parseArgs(Arrays.copyOfRange(words, 2, words.length));
                options.toSpec(false, false, RulesVersion.V2);
            }
            return false;
        }
        String printed = manual.shell(line, System.getProperty("java.class.path"));
        if (!shown.isEmpty()) {
            assertThat(printed)
                    .as(line)
                    .matches(shown.lines()
                            .map(each -> each.equals("...") ? "(?s:.*)" : Pattern.quote(each + "\n"))
                            .collect(Collectors.joining()));
        }
        return true;
    }

    @Test
    void theCommandsInTheManualPrintWhatItShows() throws Exception {
        int ran = 0;
        for (Path page : pages()) {
            for (String block : blocks(page, "console")) {
                for (String step : block.split("(?m)^\\$ ", -1)) {
                    String[] commandAndOutput = step.split("(?<!\\\\)\n", 2);
                    ran += step.startsWith("./mullion ") && follow(commandAndOutput[0], commandAndOutput[1]) ? 1 : 0;
                }
            }
            for (String block : blocks(page, "sh")) {
                for (String line : block.split("(?<!\\\\)\n", -1)) {
                    ran += line.startsWith("./mullion ") && follow(line, "") ? 1 : 0;
                }
            }
        }
        assertThat(ran).isGreaterThanOrEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--help", "run --help", "explain --help", "inspect --help"})
    void theExamplesInTheHelpWork(String words) throws Exception {
        List<String> examples = Outcome.of(new byte[0], false, SpillSpace.standard(), words).lines().stream()
                .filter(line -> line.startsWith("  mullion "))
                .toList();
        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            follow("./" + example.strip(), "");
        }
    }

    @Test
    void theProgramInTheReadmeNeedsOnlyTheCoreAndPrintsWhatItShows() throws Exception {
        Path readme = ROOT.resolve("README.md");
        Files.writeString(folder.resolve("Volume.java"), blocks(readme, "java").get(0));
        Path core = Path.of(Pipeline.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        assertThat(manual.shell("'" + JAVA + "' Volume.java", core.toString()))
                .isEqualTo(blocks(readme, "text").get(0));
    }

    @Test
    void theManualHasEveryFlagAndNoOther() throws IOException {
        Set<String> named = new TreeSet<>();
        for (Path page : pages()) {
            Pattern.compile("(?<![\\w-])--[a-z][\\w-]*")
                    .matcher(Files.readString(page))
                    .results()
                    .forEach(flag -> named.add(flag.group()));
        }
        // The first stands in place of a subcommand, and the rest are other programs'.
        named.removeAll(List.of(
                "--version",
                "--only",
                "--on",
                "--add-opens",
                "--enable-native-access",
                "--sun-misc-unsafe-memory-access",
                "--drain",
                "--long",
                "--allowNonRestoredState"));
        assertThat(named)
                .containsExactlyInAnyOrderElementsOf(FlagsTest.flagsOf(new RunOptions()).stream()
                        .filter(flag -> flag.startsWith("--"))
                        .map(flag -> flag.replaceAll("[=.]", ""))
                        .toList());
    }

    @Test
    void everyLinkLeadsSomewhereAndTheReadmeListsEveryPage() throws IOException {
        for (Path page : pages()) {
            for (var link : Pattern.compile("]\\(([^):#]*)(?:#([^)]*))?\\)")
                    .matcher(BLOCK.matcher(Files.readString(page)).replaceAll(""))
                    .results()
                    .toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("a link in %s", page).exists();
                if (link.group(2) != null) {
                    assertThat(Files.readAllLines(target).stream()
                                    .filter(line -> line.startsWith("#"))
                                    .map(line -> line.replaceAll("^#+ |[^\\w -]", "")
                                            .replace(' ', '-')
                                            .toLowerCase(Locale.ROOT)))
                            .as("a link in %s", page)
                            .contains(link.group(2));
                }
            }
            if (page.startsWith(ROOT.resolve("docs"))) {
                assertThat(ROOT.resolve("README.md")).content().contains("](" + ROOT.relativize(page) + ")");
            }
        }
    }
}
