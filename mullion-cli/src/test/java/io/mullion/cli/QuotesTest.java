package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Quotes between tabs may enclose fields or be text. In the inputs here, a bar is a tab and a tick is a quote. */
class QuotesTest {
    private static final String SUM = "--window global --agg count --agg sum:v";

    @TempDir
    Path folder;

    private static String tsv(String text) {
        return text.replace('|', '\t').replace('`', '"');
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "k|v\n`Harbour` again|1\nb|2\nc|4\n",
                "k|v\na|1\n`b|2\nc|4\n",
                "k|v\na|1\nb|2\n`c|4",
                "k|v\n`a|1\n\nb|2\nc` wide|4\n",
                "k|v\n`a`|1\n`b` c|2\n`d|4\n",
                "k|v|x\n`a|1|b`\nb|2|\nc|4|\n",
                "k|v|x\n`a|1|\nb|2|c`\nc|4|\n",
                "k |v\n`a` b|1\nb|2\nc|4\n",
                "k|v\n`a|b`|1\n`c``d`|`2`\n`e\nf`|4\n",
                "v|k\n1|`a\nb\nc`\n2|d\n4|e\n",
                "`k`|`v`\n`a`|1\n`b`|2\n`c`|4\n"
            })
    void whatCanBeReadInOneWayIsRead(String text) {
        for (String end : List.of("\n", "\r\n", "\r")) {
            for (String more : List.of("", " --bad-rows " + folder.resolve("bad"))) {
                assertThat(Outcome.piping(tsv(text).replace("\n", end), SUM + more)
                                .rows())
                        .containsExactly("3,7");
            }
        }
    }

    @Test
    void whatCanBeReadInTwoWaysNeedsTheFlag() {
        String text = tsv("k|v\na|1\n`hose|2\nrake|4\n27`|8\n");
        for (String more : List.of("", " --bad-rows " + folder.resolve("bad"))) {
            Outcome.piping(text, SUM + more).failsWith(1, "line 3", "line 5", "--quote none", "--quote '\"'");
        }
        Outcome.piping(text.replace("rake\t4", "rake"), SUM).failsWith(1, "--quote none");
        assertThat(Outcome.piping(text, SUM + " --quote none").rows()).containsExactly("4,15");
        assertThat(Outcome.piping(text, SUM + " --quote \"").rows()).containsExactly("2,9");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyRowCountsOrTheMessageNamesTheFlag(boolean encloses) {
        var random = new Random(15);
        String alphabet = encloses ? "aa `|\n" : "aa ``";
        int read = 0;
        for (int file = 0; file < 300; file++) {
            var text = new StringBuilder("x|v|y\n");
            for (int row = 0; row < 4; row++) {
                String[] cells = new String[2];
                for (int i = 0; i < cells.length; i++) {
                    String cell = random.ints(random.nextInt(4), 0, alphabet.length())
                            .mapToObj(at -> alphabet.substring(at, at + 1))
                            .collect(Collectors.joining());
                    cells[i] = encloses ? "`" + cell.replace("`", "``") + "`" : cell;
                }
                text.append(cells[0] + "|" + (1 << row) + "|" + cells[1] + "\n");
            }
            Outcome outcome = Outcome.piping(tsv(text.toString()), SUM);
            if (outcome.status() == 0) {
                read++;
            } else {
                assertThat(outcome.err()).as("%s", text).contains("--quote");
                outcome = Outcome.piping(tsv(text.toString()), SUM, "--quote", encloses ? "\"" : "none");
            }
            assertThat(outcome.rows()).as("%s", text).containsExactly("4,15");
        }
        assertThat(read).isGreaterThan(200);
    }

    @Test
    void quotesDoNotBecomeTextAfterAKeyHasLostThem() {
        String text = tsv("k|v\n`a`|1\n`b` c|2\n`a`|4\n");
        Outcome.piping(text, SUM + " --key k").failsWith(1, "line 3", "--quote none");
        assertThat(Outcome.piping(text, SUM + " --key k --quote none").rows())
                .containsExactly(tsv("```a```,2,5"), tsv("```b`` c`,1,2"));
    }

    @Test
    void aQuoteThatIsNeverClosedMayBeFurtherFromTheEndThanARowIsLong() {
        String text = tsv("k|v\n`a|1\n" + ("b".repeat(1000) + "|1\n").repeat(5000));
        assertThat(Outcome.piping(text, SUM).rows()).containsExactly("5001,5001");
    }

    @Test
    void linesKeepTheirNumbersAndTheirText() throws IOException {
        String text = tsv("k|v\r\na|1\r\n`b|2\r\n`c|x\r\n");
        Outcome.piping(text, SUM).failsWith(1, "line 4, column \"v\"");
        assertThat(Outcome.piping(text, SUM, "--bad-rows", folder.resolve("bad"))
                        .rows())
                .containsExactly("2,3");
        assertThat(Files.readString(folder.resolve("bad"))).contains("line 4").endsWith(tsv(",```c|x`\n"));
        Outcome.piping(tsv("k|v\n`a` b|1\n`c|d`|2\n"), SUM).failsWith(1, "line 3", "--quote '\"'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'", "#", "~"})
    void anyCharacterCanBeTheQuote(String quote) {
        String text = "'k','v'\n'a,''b',1\n\"c,'2'\n 'd',4\n".replace("'", quote);
        assertThat(Outcome.piping(text, SUM + " --key k --quote " + quote).rows())
                .containsExactly("\"\"\"c\",1,2", "\"a," + quote + "b\",1,1", "d,1,4");
    }

    @Test
    void noneHoldsForCommasAndHeadersToo() {
        assertThat(Outcome.piping("\"k,v\n\"a,1\nb\",2\n", SUM + " --quote none")
                        .rows())
                .containsExactly("2,3");
        Outcome.piping(tsv("`k` x|v\na|1\n"), SUM).failsWith(1, "--quote none");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--quote ab", "--quote ,", "--quote : --delimiter :"})
    void otherQuotesAreRefused(String flags) {
        Outcome.piping("v\n1\n", SUM + " " + flags).failsWith(2, "--quote");
    }
}
