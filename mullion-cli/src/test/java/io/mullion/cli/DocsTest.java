package io.mullion.cli;

import static io.mullion.cli.Manual.BLOCK;
import static io.mullion.cli.Manual.JAVA;
import static io.mullion.cli.Manual.ROOT;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Pipeline;
import io.mullion.cli.spec.InspectOptions;
import io.mullion.cli.spec.RunOptions;
import io.mullion.table.spec.RulesVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Does what the manual says, in a shell, so that they cannot rot. */
@Timeout(300)
class DocsTest {
    private static final String END_OF_COMMAND = "(?<!\\\\)\n";

    private record Step(String command, String shown) {
        boolean callsMullion() {
            return command.startsWith("./mullion ");
        }

        boolean canRunInAClone() {
            return callsMullion() ? command.contains("samples/") : command.matches("(head|cat|cp|echo) .*");
        }
    }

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

    /** The commands of a page, each with the output that the page shows for it, if any. */
    private static List<Step> stepsOf(Path page) throws IOException {
        List<Step> steps = new ArrayList<>();
        for (MatchResult block : BLOCK.matcher(Files.readString(page)).results().toList()) {
            if (block.group(1).equals("console")) {
                for (String step : block.group(2).split("(?m)^\\$ ", -1)) {
                    String[] commandAndOutput = step.split(END_OF_COMMAND, 2);
                    if (commandAndOutput.length == 2) {
                        steps.add(new Step(commandAndOutput[0], commandAndOutput[1]));
                    }
                }
            } else if (block.group(1).equals("sh")) {
                Stream.of(block.group(2).split(END_OF_COMMAND, -1)).forEach(line -> steps.add(new Step(line, "")));
            }
        }
        return steps;
    }

    private static List<Path> pagesWithCommands() throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path page : pages()) {
            if (stepsOf(page).stream().anyMatch(Step::callsMullion)) {
                found.add(page);
            }
        }
        return found;
    }

    /**
     * Each page starts in a fresh clone. Commands on the samples are run, and so are those that show a file. Any other
     * call of Mullion needs what only the reader has, so its arguments are checked.
     */
    @Tag("slow")
    @ParameterizedTest
    @MethodSource("pagesWithCommands")
    void theCommandsOfAPagePrintWhatItShows(Path page) throws Exception {
        for (Step step : stepsOf(page)) {
            if (step.canRunInAClone()) {
                String printed = manual.shell(step.command, System.getProperty("java.class.path"));
                if (!step.shown.isEmpty()) {
                    assertThat(printed)
                            .as(step.command)
                            .matches(step.shown
                                    .lines()
                                    .map(each -> each.equals("...") ? "(?s:.*)" : Pattern.quote(each + "\n"))
                                    .collect(Collectors.joining()));
                }
            } else if (step.callsMullion()) {
                checkArguments(step.command);
            }
        }
    }

    private void checkArguments(String command) throws IOException, InterruptedException {
        String[] words = manual.shell("printf '%s\\n' " + command, "").lines().toArray(String[]::new);
        String[] arguments = Arrays.copyOfRange(words, 2, words.length);
        if (words[1].equals("inspect")) {
            new CommandLine(new InspectOptions()).parseArgs(arguments);
        } else {
            CommandLine.populateCommand(new RunOptions(), arguments).toSpec(false, false, RulesVersion.V2);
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
