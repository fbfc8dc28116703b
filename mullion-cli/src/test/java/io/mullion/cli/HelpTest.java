package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.cli.spec.InspectOptions;
import io.mullion.cli.spec.RunOptions;
import io.mullion.table.sort.SpillSpace;
import io.mullion.table.spec.RulesVersion;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Holds the help, which is written by hand, to the command. */
class HelpTest {
    private static final Pattern FLAG_ENTRY = Pattern.compile("(?m)^  (?:-h, )?(--[a-z-]+(?: \\S+)?)  ");
    private static final Pattern SHELL_WORD = Pattern.compile("'([^']*)'|\\S+");

    private static Outcome mullion(String words, Object... more) {
        return Outcome.of(new byte[0], false, SpillSpace.standard(), words, more);
    }

    private static String help(String command) {
        return String.join("\n", mullion((command + " --help").strip()).lines());
    }

    private static List<String> entriesIn(String help) {
        return FLAG_ENTRY.matcher(help).results().map(entry -> entry.group(1)).toList();
    }

    private static List<String> entriesFor(Object options) {
        return new CommandLine(options)
                .getCommandSpec().options().stream()
                        .map(option -> option.longestName()
                                + (option.arity().max() > 0 ? " " + option.paramLabel() : "")
                                + (option.isMultiValue() ? "..." : ""))
                        .toList();
    }

    @Test
    void eachFlagHasOneEntryThatShowsWhatItTakes() {
        assertThat(entriesIn(help("run"))).containsExactlyInAnyOrderElementsOf(entriesFor(new RunOptions()));
        assertThat(entriesIn(help("inspect"))).containsExactlyInAnyOrderElementsOf(entriesFor(new InspectOptions()));
        assertThat(entriesIn(help("explain"))).containsExactly("--trace KEY...", "--help");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "run", "explain", "inspect"})
    void itFitsEightyColumnsAndAnswersToTheWordHelpToo(String command) {
        assertThat(help(command).lines()).allMatch(line -> line.length() <= 80);
        assertThat(mullion(("help " + command).strip()).out()).isEqualTo(help(command) + "\n");
    }

    @Test
    void eachWindowThatItListsWorks() {
        String help = help("run");
        List<String> windows = help.substring(help.indexOf("  --window SPEC  "), help.indexOf("  --agg SPEC...  "))
                .lines()
                .skip(1)
                .map(line -> line.strip().split(" ", 2)[0])
                .toList();

        assertThat(windows).hasSizeGreaterThan(10);
        for (String window : windows) {
            assertThat(Shorthand.run("a@1", "--agg count --window " + window).lines())
                    .isNotEmpty();
        }
    }

    /** An example on the samples is run. Any other needs a broker or a checkpoint, so its arguments are checked. */
    @ParameterizedTest
    @ValueSource(strings = {"", "run", "explain", "inspect"})
    void itsExamplesWork(String command, @TempDir Path folder) {
        List<String> examples = help(command)
                .replace("\\\n", "")
                .lines()
                .filter(line -> line.matches(" +mullion .*"))
                .toList();

        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            String[] words = SHELL_WORD
                    .matcher(example)
                    .results()
                    .map(word -> word.group(1) != null ? word.group(1) : word.group())
                    .map(word -> word.startsWith("samples/")
                            ? Manual.ROOT.resolve(word).toString()
                            : word)
                    .map(word -> word.endsWith(".html") ? folder.resolve(word).toString() : word)
                    .toArray(String[]::new);
            String[] arguments = Arrays.copyOfRange(words, 2, words.length);
            if (example.contains("samples/")) {
                assertThat(mullion(words[1], (Object[]) arguments).lines())
                        .as(example)
                        .isNotEmpty();
            } else if (words[1].equals("inspect")) {
                new CommandLine(new InspectOptions()).parseArgs(arguments);
            } else {
                CommandLine.populateCommand(new RunOptions(), arguments).toSpec(false, false, RulesVersion.V2);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run a.csv --windw global        | There is no flag "--windw". Did you mean "--window"? See mullion run --help.
            run a.csv --out-of-oder=5s      | There is no flag "--out-of-oder". Did you mean "--out-of-order"? See mullion run --help.
            explain a.csv --frobnicate      | There is no flag "--frobnicate". See mullion explain --help.
            run a.csv --window              | --window needs a value. Write it as --window SPEC. See mullion run --help.
            run a.csv --output --fill       | --output needs a value. Write it as --output FILE. See mullion run --help.
            run a.csv --top 1 --top 2       | --top can be given only once. See mullion run --help.
            inspect                         | The argument DIR is missing. See mullion inspect --help.
            inspect a b                     | The argument "b" is one too many. See mullion inspect --help.
            walk                            | There is no command "walk". The commands are run, explain and inspect. See mullion --help.
            """)
    void aWrongCommandLineIsNamedAndLeadsToTheHelp(String words, String message) {
        assertThat(mullion(words)).isEqualTo(new Outcome(2, "", "mullion: " + message + System.lineSeparator()));
    }
}
