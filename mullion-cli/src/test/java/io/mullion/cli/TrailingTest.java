package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code --window trailing}, against DuckDB's window functions where SQL has the same. */
class TrailingTest {
    private static final String SIMPLE = "--time t --key k ";

    @TempDir
    Path folder;

    /** Rows are up to 20 seconds out of order, many share their time, and some lie before 1970. */
    private Path events(int rows) throws IOException {
        var random = new Random(rows);
        var csv = new StringBuilder("id,k,t,v\n");
        for (int i = 0; i < rows; i++) {
            csv.append(i + ",k" + random.nextInt(4) + ","
                    + Instant.ofEpochMilli(500L * (i / 2 + random.nextInt(40) - 300)) + ","
                    + (random.nextInt(9) == 0 ? "" : BigDecimal.valueOf(random.nextInt(20_000) - 5000, 2)) + "\n");
        }
        return Files.writeString(folder.resolve("in.csv"), csv);
    }

    private void assertAsSql(String flags, String columns, String windows) throws Exception {
        Path file = events(4000);
        try (var duck =
                new DuckDb("CREATE TABLE rows AS FROM read_csv('" + file + "', types = {'v': 'DECIMAL(9,2)'})")) {
            String query = "SELECT k, t, id, " + columns + " FROM rows WINDOW " + windows + " ORDER BY t, k, id";
            for (String order :
                    List.of("", " --out-of-order 20s", " --out-of-order 1h --state-dir " + folder.resolve("state"))) {
                duck.assertGives(query, Outcome.running(SIMPLE + "--keep id " + flags + order, file));
            }
        }
    }

    @Test
    void durations() throws Exception {
        assertAsSql(
                "--window trailing:2s,5m --agg count --agg sum:v --agg max:v --agg median:v --agg above=v-min(v)",
                "count(*) OVER a, count(*) OVER b, sum(v) OVER a, sum(v) OVER b, max(v) OVER a, max(v) OVER b,"
                        + " median(v::DECIMAL(12,4)) OVER a, median(v::DECIMAL(12,4)) OVER b, v - min(v) OVER a, v - min(v) OVER b",
                "a AS (PARTITION BY k ORDER BY t RANGE BETWEEN INTERVAL 2 SECOND PRECEDING AND CURRENT ROW),"
                        + " b AS (PARTITION BY k ORDER BY t RANGE BETWEEN INTERVAL 5 MINUTE PRECEDING AND CURRENT ROW)");
    }

    /** Partial results are packed, but for those that such a number is in. */
    @Test
    void aFewNumbersThatNoLongHolds() {
        var random = new Random(1);
        List<BigDecimal> values = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        var csv = new StringBuilder("k,t,v\n");
        for (int i = 0; i < 3000; i++) {
            values.add(
                    i % 700 == 350 ? new BigDecimal("1" + "0".repeat(25)) : BigDecimal.valueOf(random.nextInt(1000)));
            csv.append("a," + Instant.ofEpochSecond(i) + "," + values.get(i) + "\n");
            List<BigDecimal> window = values.subList(Math.max(0, i - 300), i + 1);
            expected.add("a," + Instant.ofEpochSecond(i) + ","
                    + window.stream().reduce(BigDecimal.ZERO, BigDecimal::add) + "," + Collections.max(window));
        }
        assertThat(Outcome.piping(csv.toString(), SIMPLE + "--window trailing:5m --agg sum:v --agg max:v")
                        .rows())
                .isEqualTo(expected);
    }

    @Test
    void durationsWithoutThePresent() throws Exception {
        assertAsSql(
                "--window trailing:3s --exclude-present --agg count --agg avg:v",
                "count(*) OVER w, avg(v) OVER w",
                "w AS (PARTITION BY k ORDER BY t RANGE BETWEEN INTERVAL 3 SECOND PRECEDING AND CURRENT ROW EXCLUDE GROUP)");
    }

    @Test
    void rows() throws Exception {
        assertAsSql(
                "--window trailing:3,100 --agg sum:v",
                "sum(v) OVER a, sum(v) OVER b",
                "a AS (PARTITION BY k ORDER BY t, id ROWS 2 PRECEDING), b AS (PARTITION BY k ORDER BY t, id ROWS 99 PRECEDING)");
    }

    @Test
    void rowsWithoutThePresent() throws Exception {
        assertAsSql(
                "--window trailing:20 --exclude-present --agg count --agg min:v",
                "count(*) OVER w, min(v) OVER w",
                "w AS (PARTITION BY k ORDER BY t, id ROWS BETWEEN 19 PRECEDING AND CURRENT ROW EXCLUDE CURRENT ROW)");
    }

    @Test
    void columnsAreNamedByTheirLengthAsItWasTyped() {
        var outcome = Outcome.piping(
                "at,card,amount,country\n2024-03-04T10:00:00.000250Z,a,1.50,NA\n2024-03-04T12:00:00Z,a,6,FR\n",
                "--time at --key card --window trailing:1h,24h --keep country --keep amount --agg sum:amount"
                        + " --agg twice=2*sum_amount --agg share=sum_amount_1h/sum_amount_24h");

        assertThat(outcome.lines())
                .containsExactly(
                        "card,at,country,amount,sum_amount_1h,sum_amount_24h,twice_1h,twice_24h,share",
                        "a,2024-03-04T10:00:00.000250Z,NA,1.50,1.5,1.5,3,3,1",
                        "a,2024-03-04T12:00:00Z,FR,6,6,7.5,12,15,0.8");
        assertThat(outcome.err()).contains("2 rows read, 2 results (plan: trailing, shared elements).");
    }

    @Test
    void havingSeesTheAggregatesAndTheRow() {
        var outcome = Shorthand.run(
                "a@1=1 a@2=1 a@3=9 a@4=1", "--window trailing:10s --exclude-present --agg avg:v --having v>3*avg_v");

        assertThat(Shorthand.results(outcome.rows())).containsExactly("a 3-1");
        assertThat(outcome.err()).contains("--having left out 3 results.");
    }

    @Test
    void aRowAtTheWatermarkIsLate() throws IOException {
        Path late = folder.resolve("late.csv");

        var outcome = Outcome.piping(
                "k,t\na,10\na,7.999\na,8\n",
                "--time t --time-format epoch-s --window trailing:1m --agg count --out-of-order 2s --late-output",
                late);

        assertThat(outcome.rows()).containsExactly("1970-01-01T00:00:08Z,1", "1970-01-01T00:00:10Z,2");
        assertThat(outcome.err()).contains("WARNING: 1 row was late");
        assertThat(late).hasContent("k,t\na,7.999\n");
    }

    @Test
    void noAdviceNamesAFlagThatTheyRefuse() {
        assertThat(Shorthand.run("a@10 a@1", "--window trailing:1m --agg count --out-of-order 2s")
                        .err())
                .contains("Raise --out-of-order, or keep");
        assertThat(Outcome.piping("k\na\n", "--window trailing:2 --agg count").err())
                .contains("A trailing window needs the time of each row. Name its column with --time.");
    }

    @Test
    void aTimeFromSeveralColumnsHasAllTheirNames() {
        var outcome = Outcome.piping(
                "day,clock\n2024-03-04,10:00:00\n",
                "--time day --time clock --window trailing:2 --keep clock --agg count");

        assertThat(outcome.lines()).containsExactly("day clock,clock,count", "2024-03-04T10:00:00Z,10:00:00,1");
    }

    @Test
    void aWindowOfRowsStartsAfreshAfterItsExpiry() {
        assertThat(Shorthand.results(Shorthand.run("a@1 a@10 a@20", "--window trailing:5 --expire 10s --agg count")
                        .rows()))
                .containsExactly("a 1-1", "a 10-2", "a 20-1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            --window trailing:10m,5                    ; only durations
            --window trailing:1h,60m                   ; two lengths are the same
            --window trailing:1h,                      ; is not a duration
            --window trailing:0                        ; is not a count
            --window trailing:1h --early 1m            ; gives each row exactly one result
            --window trailing:1h --top 1               ; gives each row exactly one result
            --window trailing:1h --expire 1d           ; already forgets a key
            --window trailing:1h --out-of-order 1s --lateness 1s; Raise --out-of-order
            --window trailing:1h --processing-time     ; own times
            --window trailing:1h --keep k              ; two columns of the results are named "k"
            --window trailing:1h --keep w              ; no column "w"
            --window trailing:1m,1h --having count>1   ; "count_1m", "count_1h"
            --window trailing:1m,1h --having sum(v)>1  ; this could mean any of them
            --window tumbling:1h --keep v              ; --keep is for --window trailing
            --window tumbling:1h --exclude-present     ; is for --window trailing
            """)
    void refuses(String flags, String message) {
        var outcome = Shorthand.run("a@1", flags + " --agg count");

        assertThat(outcome.err()).contains(message);
        assertThat(outcome.status()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "trailing:2s,1m",
                "trailing:7 --out-of-order 5s --late-output @late",
                "trailing:1m --out-of-order 20s --state-dir @state"
            })
    void aStoppedRunResumes(String window) throws IOException {
        var here = new Workspace(folder);
        events(1500);
        String flags = "@in.csv " + SIMPLE
                + "--keep id --agg sum:v --agg last:id --having id%7>0 --output @out --window " + window;
        Workspace.Unbroken unbroken = here.unbroken(flags);

        assertThat(here.run(flags + Workspace.CHECKPOINTS, Workspace.after(700)).err())
                .contains("Stopped after");
        assertThat(here.command("inspect @ck").lines()).anyMatch(line -> line.contains("--keep id"));

        here.assertEndedAs(unbroken, here.run(flags + Workspace.CHECKPOINTS));
    }

    @Test
    void explainTheTraceAndTheReportKnowThem() throws IOException {
        var here = new Workspace(folder);
        Files.writeString(here.path("in.csv"), "k,t,v\n" + Shorthand.lines("a@10=1 a@7=2"));
        String flags = "@in.csv " + Shorthand.COLUMNS + " --window trailing:1m --keep v --agg sum:v";

        assertThat(here.command("explain " + flags + " --trace a").out())
                .contains(
                        "for each element, the last 1m",
                        "loses none of these rows is --out-of-order 3s",
                        "v 1, sum_v 3");
        here.run(flags + " --report @page.html").lines();
        assertThat(here.path("page.html")).content().contains("\"sum_v\"", "\"hasBounds\":true");
    }
}
