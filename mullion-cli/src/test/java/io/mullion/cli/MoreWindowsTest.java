package io.mullion.cli;

import static io.mullion.cli.Shorthand.run;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The windows and flags that Flink lacks, on a few rows in {@link Shorthand}. */
class MoreWindowsTest {
    private static List<String> counts(String rows, String window) {
        return results(rows, window + " --agg count");
    }

    private static List<String> results(String rows, String window) {
        return Shorthand.results(run(rows, "--window " + window).rows());
    }

    private static Outcome local(String times, String zone, String window) {
        return Outcome.piping(
                "t\n" + times.replace(' ', '\n'), "--time t --agg count --zone " + zone + " --window " + window);
    }

    @Test
    void calendarDaysHave23And25Hours() {
        var days = local("2024-03-10T23:59 2024-11-03T00:00 2024-11-03T23:59", "America/New_York", "calendar:day");
        assertThat(days.rows())
                .containsExactly(
                        "2024-03-10T00:00:00-05:00,2024-03-11T00:00:00-04:00,1",
                        "2024-11-03T00:00:00-04:00,2024-11-04T00:00:00-05:00,2");
        assertThat(days.err()).doesNotContain("Warning");
    }

    @Test
    void aRepeatedHourIsTwoWindowsAndASkippedMidnightStartsAtOne() {
        assertThat(local("2024-11-03T01:30-04:00 2024-11-03T01:30-05:00", "America/New_York", "calendar:hour")
                        .rows())
                .containsExactly(
                        "2024-11-03T01:00:00-04:00,2024-11-03T01:00:00-05:00,1",
                        "2024-11-03T01:00:00-05:00,2024-11-03T02:00:00-05:00,1");
        assertThat(local("2018-11-04T12:00", "America/Sao_Paulo", "calendar:day")
                        .rows())
                .containsExactly("2018-11-04T01:00:00-02:00,2018-11-05T00:00:00-02:00,1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-05-13 2024-05-20 week",
                "2024-05-12 2024-05-19 week --week-start sun",
                "2024-05-11 2024-05-18 weeks --week-start Saturday",
                "2024-05-01 2024-06-01 month",
                "2024-04-01 2024-07-01 3month",
                "2024-01-01 2024-07-01 6months",
                "2024-04-01 2024-07-01 quarter",
                "2024-01-01 2025-01-01 1year"
            })
    void periodsAroundAWednesday(String example) {
        String[] parts = example.split(" ", 3);
        assertThat(local("2024-05-15", "UTC", "calendar:" + parts[2]).rows())
                .containsExactly(parts[0] + "T00:00:00Z," + parts[1] + "T00:00:00Z,1");
    }

    @Test
    void theWarningOnMidnightNamesTheCalendarWindow() {
        assertThat(local("2024-01-10", "America/New_York", "tumbling:1d").err()).contains("--window calendar:day ");
        assertThat(local("2024-01-10", "America/New_York", "tumbling:6h").err()).contains("--window calendar:6hour ");
        assertThat(local("2024-01-10", "America/New_York", "cumulative:1d/1h").err())
                .contains("--window cumulative:day/1h ");
        assertThat(local("2024-01-10", "America/New_York", "sliding:2d/1d").err())
                .contains("--offset 5h")
                .doesNotContain("--window");
    }

    @Test
    void cumulativeWindowsGiveThePeriodSoFar() {
        assertThat(counts("a@1 a@12 a@35", "cumulative:30s/10s"))
                .containsExactly("a 0-10 1", "a 0-20 2", "a 0-30 2", "a 30-40 1", "a 30-50 1", "a 30-60 1");
        assertThat(counts("a@26", "cumulative:30s/10s --offset 5s")).containsExactly("a 5-35 1");
        assertThat(local("2024-01-10T22:30 2024-01-10T23:30", "UTC", "cumulative:1d/1h")
                        .rows())
                .containsExactly(
                        "2024-01-10T00:00:00Z,2024-01-10T23:00:00Z,1", "2024-01-10T00:00:00Z,2024-01-11T00:00:00Z,2");
        assertThat(local("2024-03-10T00:00", "America/New_York", "cumulative:day/1h")
                        .rows())
                .hasSize(23)
                .endsWith("2024-03-10T00:00:00-05:00,2024-03-11T00:00:00-04:00,1");
    }

    @Test
    void earlyResultsComeBeforeOneFinalAndLateOnesAfter() {
        assertThat(run("a@1", "--window tumbling:10s --early count:2 --agg count")
                        .lines())
                .startsWith("k,window_start,window_end,timing,count");
        assertThat(counts("a@4 a@1 a@3 a@2", "tumbling:10s --early count:2"))
                .containsExactly("a 0-10 early 2", "a 0-10 early 4", "a 0-10 on_time 4");
        assertThat(counts("a@1 a@2 a@11 a@3", "tumbling:10s --early count:2 --out-of-order 0s --lateness 5s"))
                .containsExactly("a 0-10 early 2", "a 0-10 on_time 2", "a 0-10 late 3", "a 10-20 on_time 1");
        assertThat(counts("a@1 a@3 a@5", "session:5s --early count:2"))
                .containsExactly("a 1-8 early 2", "a 1-10 on_time 3");
        assertThat(counts("a@1 a@2 a@3", "global --early count:2")).containsExactly("a early 2", "a on_time 3");
    }

    @Test
    void earlyIntervalsAreSkippedWhileNothingChanges() {
        // The rows of b move time. Nothing reaches a between the ticks at 10 and 50.
        assertThat(counts("a@1 b@11 b@21 b@31 a@41 b@51", "tumbling:1m --early 10s"))
                .filteredOn(result -> result.startsWith("a"))
                .containsExactly("a 0-60 early 1", "a 0-60 early 2", "a 0-60 on_time 2");
    }

    @Test
    void earlyIntervalsTakeRowsThatAreInVeryManyWindows() {
        // The second row brings the tick at 1.999 s. Of the first row's 108,000 windows, the oldest ends then.
        assertThat(counts("a@1 a@2", "sliding:30h/1s --early 1s"))
                .filteredOn(result -> result.contains("early"))
                .hasSize(107_999)
                .allMatch(result -> result.endsWith(" early 2"));
    }

    @Test
    void aBatchClosesWhenFullOrTimedOut() {
        assertThat(counts("a@20 a@3 a@0 a@1 a@2", "batch:3/5s")).containsExactly("a 0-5 3", "a 3-8 1", "a 20-25 1");
    }

    @Test
    void flushFiresWhatIsLeftOver() {
        assertThat(run("a@1 a@2 a@3", "--window count:2 --agg count").err()).contains("1 row was left", "--flush");
        assertThat(run("a@1 a@2 a@3", "--window count:2 --agg count --flush").err())
                .doesNotContain("WARNING");
        assertThat(counts("a@1 a@2 a@3", "count:2 --flush")).containsExactly("a 2", "a 1");
        assertThat(results("a@1=1 a@2=2 a@3=4 a@4=8", "count:3/3 --flush --agg sum:v"))
                .containsExactly("a 7", "a 14");
        assertThat(counts("a@1 a@2 a@3", "tumbling:10s --trigger count:2 --flush"))
                .containsExactly("a 0-10 early 2", "a 0-10 on_time 3");
    }

    @Test
    void sessionsEndAtTheirMaximumLength() {
        assertThat(counts("a@12 a@8 a@4 a@0", "session:5s/10s")).containsExactly("a 0-10 3", "a 12-17 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --out-of-order 0s", " --out-of-order 1h", " --evict count:9"})
    void fillingIsTheSameInEachMode(String mode) {
        assertThat(counts("a@1 a@25", "tumbling:10s --fill" + mode))
                .containsExactly("a 0-10 1", "a 10-20 0", "a 20-30 1");
        assertThat(counts("a@1 b@25 b@35", "tumbling:10s --fill" + mode))
                .containsExactly("a 0-10 1", "a 10-20 0", "a 20-30 0", "b 20-30 1", "b 30-40 1");
        assertThat(counts("a@1 b@55", "tumbling:10s --fill --expire 20s" + mode))
                .containsExactly("a 0-10 1", "a 10-20 0", "a 20-30 0", "b 50-60 1");
    }

    @Test
    void anEmptyWindowHasZeroCountsAndNothingElse() {
        String all = "--agg count --agg distinct:v --agg sum:v --agg avg:v --agg min:v --agg last:v --agg median:v";
        assertThat(run("a@1 a@25", "--window tumbling:10s --fill " + all).rows().get(1))
                .endsWith(":20Z,0,0,,,,,");
    }

    @Test
    void aGapThatWouldFillWithoutEndIsRefused() {
        var outcome = run("a@1 a@1700000000", "--window tumbling:10s --fill --agg count");
        outcome.failsWith(1, "--fill", "1970-01-01T00:00:10Z", "2023-11-14T22:13:20Z", "--expire");
        assertThat(outcome.out().lines()).hasSizeLessThan(3);
    }

    @Test
    void aWrongClockMakesNothingLate() {
        String rows = "a@10 b@86400 a@20 a@30";
        String window = "tumbling:60s --out-of-order 0s";
        assertThat(counts(rows, window)).containsExactly("a 0-60 1", "b 86400-86460 1");
        assertThat(counts(rows, window + " --max-jump 1h")).containsExactly("a 0-60 3", "b 86400-86460 1");
        assertThat(run(rows, "--agg count --max-jump 1h --window " + window).err())
                .contains(
                        "a row of \"b\" at 1970-01-02T00:00:00Z is more than --max-jump ahead of 1970-01-01T00:00:20Z",
                        "WARNING: 1 row was more than --max-jump ahead")
                .doesNotContain("late");
    }

    @Test
    void aWrongFirstRowAndARealGapWorkToo() {
        String window = "tumbling:60s --out-of-order 0s --max-jump 1h";
        assertThat(counts("b@86400 a@10 a@20 a@30", window)).containsExactly("a 0-60 3", "b 86400-86460 1");
        // The last row is late, so the three before it have moved the watermark.
        assertThat(counts("a@1 a@2 a@3 a@9000 a@9001 a@9002 a@4", window)).containsExactly("a 0-60 3", "a 9000-9060 3");
    }

    @Test
    void aWrongClockDoesNotMakeOtherKeysFill() {
        assertThat(counts("a@1 a@2 b@86400 a@3 a@25", "tumbling:10s --fill --out-of-order 0s --max-jump 1h"))
                .containsExactly("a 0-10 3", "a 10-20 0", "a 20-30 1", "b 86400-86410 1");
    }

    @Test
    void onlyTheFirstJumpsAreNamed() {
        String rows = IntStream.range(0, 51).mapToObj(i -> "a@" + i * 100).collect(joining(" "));
        String err = run(rows, "--window tumbling:1s --agg count --out-of-order 0s --max-jump 1s")
                .err();
        assertThat(err.lines().filter(line -> line.startsWith("Warning: a row of \"a\" at")))
                .hasSize(10);
        assertThat(err).contains("only counted", "50 rows were more than --max-jump");
    }

    @Test
    void aQuietKeyExpires() {
        assertThat(counts("a@1 a@2 b@20 a@21", "global --expire 10s")).containsExactly("a 2", "a 1", "b 1");
        assertThat(results("a@1=1 a@20=2 a@21=4", "count:2 --expire 10s --agg sum:v"))
                .containsExactly("a 6");
        assertThat(results("a@1=1 a@20=2 a@21=4", "count:2 --expire 10s --flush --agg sum:v"))
                .containsExactly("a 1", "a 6");
    }

    @Test
    void topKeysComeHighestFirstThenByKeyWithMissingLast() {
        String rows = "a@1=9 d@1=10 c@2=9.0 b@3=NA e@4=-1 b@11=NA a@12=NA c@13=-5";
        assertThat(results(rows, "tumbling:10s --top 3 --agg sum:v"))
                .containsExactly("d 0-10 10", "a 0-10 9", "c 0-10 9", "c 10-20 -5", "a 10-20 ", "b 10-20 ");
        assertThat(run(rows, "--window tumbling:10s --top 3 --agg sum:v").err()).contains("8 rows read, 6 results");
        assertThat(results(rows, "global --top 2 --agg sum:v")).containsExactly("d 10", "a 9");
    }

    @Test
    void topWaitsForLateRows() {
        assertThat(counts("a@1 b@2 a@11 b@3", "tumbling:10s --top 1 --out-of-order 0s --lateness 5s"))
                .containsExactly("b 0-10 2", "a 10-20 1");
    }

    @Test
    void smallWindowsGiveExactDistinctCountsAndPercentiles() {
        String flags = "--window global --agg distinct:v --agg median:v --agg p25:v --agg p99.90:v --agg p0:v";
        assertThat(run("a@1=10 a@2=40 a@3=NA a@4=20 a@5=10", flags).lines())
                .containsExactly("k,distinct_v,median_v,p25_v,p99.9_v,p0_v", "a,3,15,10,39.94,10");
        assertThat(run("a@1=\u00e9 a@2=e\u0301 a@3=E", "--window global --agg distinct:v --format jsonl")
                        .lines())
                .containsExactly("{\"k\":\"a\",\"distinct_v\":2}");
        run("a@1=1e400", "--window global --agg p50:v").failsWith(1, "too large for --agg p50:v");
    }

    @Test
    void largeWindowsStayWithinTheStatedError() {
        String rows =
                IntStream.rangeClosed(1, 200_000).mapToObj(i -> "a@1=" + i).collect(joining(" "));
        String[] cells =
                results(rows, "global --agg distinct:v --agg p90:v").get(0).split(" ", -1);
        assertThat(Double.parseDouble(cells[1])).isBetween(196_000.0, 204_000.0);
        assertThat(Double.parseDouble(cells[2])).isBetween(178_200.0, 181_800.0);
    }
}
