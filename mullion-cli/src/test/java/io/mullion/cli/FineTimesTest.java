package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.sort.SpillSpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Times that differ by less than a millisecond. */
class FineTimesTest {
    private static final String ENDS = " --agg first:v --agg last:v";

    /** Each form gives three rising times of one millisecond. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-02-06T14:30:41.207#Z                   |
            2024-02-06T14:30:41.20700000#+01:00         |
            2024-02-06 14:30:41.20700000000#            |
            2024-02-06 14:30:41.207# +0000 UTC          |
            6 Feb 2024 2:30:41.20700# PM                |
            2016-12-31T23:59:60.#Z                      |
            1707229841.20700#                           |
            1707229841.2070000000#                      |
            1707229841207.#                             |
            170722984120700#0                           | epoch-us
            170722984120700000#                         |
            -0.0009#e0                                  | epoch-s
            6/2/2024 14:30:41.20700000#                 | d/M/yyyy H:mm:ss.SSSSSSSSS
            """)
    void allDigitsOrderRows(String form, String format) {
        String digits = form.startsWith("-") ? "213" : "231";
        String text = "t,v\n" + form.replace('#', digits.charAt(0)) + ",b\n" + form.replace('#', digits.charAt(1))
                + ",c\n" + form.replace('#', digits.charAt(2)) + ",a\n";
        Object[] more = format == null ? new Object[0] : new Object[] {"--time-format", format};
        assertThat(Outcome.piping(text, "--time t --window tumbling:1ms" + ENDS, more)
                        .rows())
                .singleElement()
                .asString()
                .endsWith(",a,c");
        assertThat(Outcome.piping(text, "--time t --window count:1 --agg last:v", more)
                        .rows())
                .map(row -> row.substring(row.length() - 1))
                .containsExactly("a", "b", "c");
    }

    @Test
    void whereComparesAllDigits() {
        String text = "t\n2024-02-06T14:30:41.2071Z\n2024-02-06T14:30:41.2072Z\n2024-02-06T14:30:41.2073Z\n";
        Map.of("=", "1", ">", "1", "<=", "2", "!=", "2")
                .forEach((operator, count) -> assertThat(Outcome.piping(
                                        text,
                                        "--time t --window tumbling:1s --agg count --where t" + operator
                                                + "1707229841.2072")
                                .rows())
                        .singleElement()
                        .asString()
                        .endsWith("Z," + count));
    }

    /** The value of each row is its microsecond, and its rank. */
    private static String shuffled(int rows) {
        List<String> lines = IntStream.range(0, rows)
                .mapToObj(i -> (1_700_000_000_000_000L + i) + "," + i + "\n")
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(lines, new Random(1));
        return "t,v\n" + String.join("", lines);
    }

    @Test
    void theOrderSurvivesSpilling(@TempDir Path folder) {
        Outcome outcome = Outcome.of(
                shuffled(3000).getBytes(UTF_8),
                false,
                new SpillSpace(20_000, folder),
                "run - --time t --window count:2" + ENDS);
        assertThat(outcome.rows()).hasSize(1500);
        for (int i = 0; i < 1500; i++) {
            assertThat("," + outcome.rows().get(i)).endsWith("," + 2 * i + "," + (2 * i + 1));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --evict count:1000"})
    void theOrderSurvivesACheckpoint(String evictor, @TempDir Path folder) throws IOException {
        var here = new Workspace(folder);
        Files.writeString(here.path("in.csv"), shuffled(200));
        String flags = "@in.csv --output @out --time t --window tumbling:1s --out-of-order 1s" + ENDS + evictor
                + Workspace.CHECKPOINTS;
        here.run(flags, Workspace.after(190));
        assertThat(here.run(flags).err()).startsWith("Resumed after 1");
        assertThat(here.bytes("out")).endsWith(",0,199\n");
    }
}
