package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainTest {
    private static final String FLAGS = "@in.csv " + Shorthand.COLUMNS + " --agg count --window ";

    private Workspace here;

    @BeforeEach
    void begin(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    private String explain(String rows, String flags) throws IOException {
        Files.writeString(here.path("in.csv"), "k,t,v\n" + Shorthand.lines(rows));
        return String.join("\n", here.command("explain " + FLAGS + flags).lines());
    }

    @Test
    void itFindsThePublishedDisorderOfARealFile() {
        Path file = Path.of("../../shared/data/ooo-d-2.csv.gz");
        assumeTrue(Files.exists(file), "The shared data is absent.");
        assertThat(here.command(
                                "explain --time S.Client.Detection.Time --key S.Device.ID --window tumbling:1s --agg count",
                                file)
                        .out())
                .contains(
                        "3,666 of 10,800 rows (33.9%) are behind an earlier row, by at most 3.457 s.",
                        "--out-of-order 3457ms", "No row's time jumps");
    }

    /** Rows come 100 ms apart. Every third is 1.3 s older than its turn, so 1.2 s behind the row before it. */
    @Test
    void itCountsTheRowsThatAreBehindAndSaysByHowMuch() throws IOException {
        Files.writeString(
                here.path("in.csv"),
                IntStream.range(0, 3600)
                        .mapToObj(i -> "d" + i % 7 + "," + (1_700_000_000_000L + 100L * i - (i % 3 == 2 ? 1300 : 0)))
                        .collect(Collectors.joining("\n", "k,t\n", "\n")));

        assertThat(here.command("explain @in.csv --time t --key k --window tumbling:1s --agg count")
                        .out())
                .contains(
                        "1,200 of 3,600 rows (33.3%) are behind an earlier row, by at most 1.2 s.",
                        "--out-of-order 1200ms", "No row's time jumps");
    }

    private long late(String flags) {
        Matcher late = Pattern.compile("WARNING: (\\d+) rows? (was|were) late")
                .matcher(here.run(FLAGS + flags).err());
        return late.find() ? Long.parseLong(late.group(1)) : 0;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tumbling:10s",
                "tumbling:7s --lateness 4s",
                "sliding:20s/5s",
                "cumulative:20s/5s",
                "batch:3/6s",
                "session:3s"
            })
    void itsFiguresAreThoseOfRealRuns(String window) throws IOException {
        Random random = new Random(window.hashCode());
        String report = explain(
                IntStream.range(0, 300)
                        .mapToObj(i -> "k" + i % 3 + "@" + (100 + i - random.nextInt(random.nextInt(40) + 1)))
                        .collect(Collectors.joining(" ")),
                window + " --out-of-order 1h");
        Matcher step =
                Pattern.compile("(?m)^  (\\d+m?s) +\\d+ \\(.*?\\) +(\\d+)").matcher(report);
        int steps = 0;
        for (; step.find(); steps++) {
            long said = Long.parseLong(step.group(2));
            assertThat(late(window + " --out-of-order " + step.group(1)))
                    .as(report)
                    .isBetween(window.startsWith("session") ? 0 : said, said);
        }
        assertThat(steps).as(report).isGreaterThan(3);

        Matcher smallest =
                Pattern.compile("The smallest.* --out-of-order (\\d+)ms").matcher(report);
        assertThat(smallest.find()).as(report).isTrue();
        long millis = Long.parseLong(smallest.group(1));
        assertThat(late(window + " --out-of-order " + millis + "ms")).isZero();
        if (window.startsWith("sliding") || window.startsWith("cumulative")) {
            List<String> whole = here.run(FLAGS + window).lines();
            assertThat(here.run(FLAGS + window + " --out-of-order " + millis + "ms")
                            .lines())
                    .isEqualTo(whole);
            assertThat(here.run(FLAGS + window + " --out-of-order " + (millis - 1) + "ms")
                            .lines())
                    .isNotEqualTo(whole);
        } else if (!window.startsWith("session")) {
            assertThat(late(window + " --out-of-order " + (millis - 1) + "ms")).isPositive();
        }
    }

    @Test
    void aJumpIsNamedAndItsCureWorks() throws IOException {
        String rows = "a@10 b@86400 a@20 a@30 a@70";
        assertThat(explain(rows, "tumbling:1m"))
                .contains(
                        "Row 2, of \"b\", is at 1970-01-02T00:00:00Z, 23 h 59 min 30 s ahead",
                        "3 of 5 rows",
                        "--max-jump 3m");
        assertThat(late("tumbling:1m --out-of-order 0s")).isEqualTo(3);
        assertThat(explain(rows, "tumbling:1m --out-of-order 0s --max-jump 3m"))
                .contains("No row is behind")
                .doesNotContain("were late");
        assertThat(explain("b@86400 a@1 a@2 a@3", "tumbling:1m")).contains("Row 1, of \"b\"");
        assertThat(explain("a@1 a@2 a@3 b@86400", "tumbling:1m")).contains("Row 4, of \"b\"");
        assertThat(explain("a@1 a@2 a@3 a@86400 a@86401 a@86402", "tumbling:1m"))
                .contains("No row's time jumps");
    }

    @Test
    void aCureForJumpsIsOfferedOnlyWhereItWorks() throws IOException {
        String rows = "a@10 a@15 a@16 b@86400 a@20 a@30 a@70";
        Matcher cure = Pattern.compile("explain again with (.*)\\.").matcher(explain(rows, "tumbling:1m"));
        assertThat(cure.find()).isTrue();
        assertThat(explain(rows, "tumbling:1m " + cure.group(1))).doesNotContain("were late", "explain again");
        assertThat(explain(rows, "tumbling:1m --out-of-order 0s --max-jump 2d"))
                .contains("3 rows were late", "explain again with --max-jump");
        assertThat(explain(rows, "count:2")).contains("Row 4").doesNotContain("--max-jump");
        assertThat(explain(
                        "a@1 a@2 a@3 a@4 a@5 b@86400 b@86401 b@86402 a@6 a@7 a@8 a@9 a@10",
                        "tumbling:1m --out-of-order 0s --max-jump 1h"))
                .contains("5 rows were late", "--max-jump does not help when three or more consecutive rows jump");
    }

    /** The row at 4 cannot join [8, 13), so its session ends at 8, not 9. */
    @Test
    void theAdviceAllowsForASessionThatIsCutShort() throws IOException {
        String report = explain("a@21 a@8 b@24 a@4", "session:5s/8s");
        Matcher certain = Pattern.compile("for certain is (.*)\\.").matcher(report);
        assertThat(certain.find()).isTrue();
        assertThat(late("session:5s/8s " + certain.group(1))).isZero();
        assertThat(report).contains("depend on the order of rows");
        assertThat(explain("a@21 a@8", "session:5s")).doesNotContain("depend on the order");
    }

    @Test
    void rowsBetweenWindowsAreCountedApart() throws IOException {
        assertThat(explain("a@5 a@21 a@6", "sliding:3s/10s --out-of-order 0s"))
                .contains("Not counted as lost: 2 rows between windows", "1 row was late", "1 row was between");
    }

    @Test
    void itWritesNothingAndEndsWhereARunWouldFollow() throws IOException {
        Files.writeString(here.path("out"), "kept");
        String report = explain(
                "a@20 a@1 a@never",
                "tumbling:10s --out-of-order 0s --follow --output @out --late-output @late --bad-rows @bad --checkpoint-dir @ck");
        assertThat(report).contains("3 rows read", "1 row was late", "1 bad row");
        assertThat(here.snapshot().keySet()).containsExactlyInAnyOrder(here.path("in.csv"), here.path("out"));
        assertThat(here.bytes("out")).isEqualTo("kept");
    }

    @Test
    void aSlowPlanNamesTheFlagsThatMakeItSo() throws IOException {
        assertThat(explain("a@1", "sliding:1h/1m --early count:5"))
                .contains(
                        "windows of 1h, one starting every 1m",
                        "early after 5 elements",
                        "general",
                        "faster without --early.",
                        "--early DUR");
        assertThat(explain("a@1", "sliding:1h/1m --early 5s"))
                .contains("aligned, slices")
                .doesNotContain("faster");
        assertThat(explain("a@1", "sliding:1h/1m --early 5s --purge")).contains("general", "faster without --purge.");
        assertThat(explain("a@1", "session:1m --early 5s"))
                .contains("general", "faster without --early.")
                .doesNotContain("--early DUR");
        assertThat(explain("a@1", "sliding:1h/1m")).contains("aligned, slices").doesNotContain("faster");
    }

    @Test
    void aTraceTellsOneKeysStoryAndChangesNoResult() throws IOException {
        String flags = "sliding:10s/5s --out-of-order 0s";
        String report = explain("a@7 b@12 a@3", flags + " --trace a").replaceAll("1970-01-01T00:00:|Z", "");
        assertThat(report).contains("""
                Trace of "a"
                  assigned    row 1 (07) to 2 windows, [00, 10) to [05, 15)
                  fired       [00, 10) on time, at watermark 11.999
                  result      count 1
                  cleaned up  [00, 10), at watermark 11.999
                  late        row 3 (03) is in no result: its windows have expired, at watermark 11.999
                  fired       [05, 15) on time, at the end of the input
                """);
        Outcome traced = here.run(FLAGS + flags + " --trace a");
        assertThat(traced.lines()).isEqualTo(here.run(FLAGS + flags).lines());
        assertThat(traced.err()).contains("late        row 3");
        assertThat(explain("a@1 a@2 a@3", "count:1/2 --trace a")).contains("evicted     row 1");
        assertThat(explain("a@1 b@1 b@2", "tumbling:10s --top 1 --trace a")).contains("count 1, before --top");
        assertThat(explain("a@1 a@2", "count:2 --trace a")).contains("purged");
        assertThat(explain("a@1 a@2", "session:5s --trace a")).contains("merged");
        assertThat(explain("a@1", "count:2 --trace \u001bz"))
                .contains("Nothing happened to the key")
                .doesNotContain("\u001b");
        here.command("explain " + FLAGS + "count:2 --key v --trace a").failsWith(2, "2 columns", "once for each");
    }
}
