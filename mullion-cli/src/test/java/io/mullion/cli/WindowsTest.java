package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Each flag on a few rows in {@link Shorthand}. */
class WindowsTest {
    private static Outcome run(String rows, String flags) {
        return Shorthand.run(rows, "--agg sum:v --window " + flags);
    }

    private static List<String> results(String rows, String flags) {
        return Shorthand.results(run(rows, flags).rows());
    }

    @Test
    void resultsComeByWindowEndThenKeyInWhateverOrderRowsCome() {
        assertThat(results("b@12=1 c@3=2 a@10=4 a@9=8 b@0=16", "tumbling:10s"))
                .containsExactly("a 0-10 8", "b 0-10 16", "c 0-10 2", "a 10-20 4", "b 10-20 1");
    }

    @Test
    void offsetShiftsTheGridEitherWay() {
        assertThat(results("a@12=1 a@13=2", "tumbling:10s --offset 3s")).containsExactly("a 3-13 1", "a 13-23 2");
        assertThat(results("a@12=1 a@13=2", "tumbling:10s --offset -7s")).containsExactly("a 3-13 1", "a 13-23 2");
    }

    @Test
    void rowsBetweenSlidingWindowsAreCounted() {
        assertThat(results("a@1=1 a@7=2 a@11=4", "sliding:5s/10s")).containsExactly("a 0-5 1", "a 10-15 4");
        assertThat(run("a@1=1 a@7=2 a@11=4", "sliding:5s/10s").err()).contains("WARNING: 1 row was between windows");
    }

    @Test
    void rowsBetweenSlidingCountWindowsAreCounted() {
        // Of a's six rows, the 1st to 3rd fall between, the 4th and 5th fire and the 6th waits, as does b's.
        String rows = "a@1=1 a@2=2 a@3=4 b@3=64 a@4=8 a@5=16 a@6=32";
        assertThat(results(rows, "count:2/5")).containsExactly("a 24");
        assertThat(run(rows, "count:2/5").err()).contains("3 rows were between windows", "2 rows were left");
        assertThat(run(rows, "count:1/3").err()).contains("4 rows were between windows", "1 row was left");
        assertThat(run(rows, "count:5/2").err()).doesNotContain("between");
    }

    @Test
    void touchingSessionsMergeWhetherOrNotRowsAreSortedFirst() {
        String rows = "a@0=1 b@5=2 a@5=4 a@11=8";
        var expected = List.of("a 0-10 5", "b 5-10 2", "a 11-16 8");
        assertThat(results(rows, "session:5s")).isEqualTo(expected);
        assertThat(results(rows, "session:5s --evict count:9")).isEqualTo(expected);
    }

    @Test
    void countWindowsFollowTimeAndReportTheRowsLeftOver() {
        String rows = "a@5=16 a@1=1 a@3=4 a@2=2 a@4=8";
        assertThat(results(rows, "count:2")).containsExactly("a 3", "a 12");
        assertThat(results(rows, "count:3/2")).containsExactly("a 3", "a 14");
        assertThat(run(rows, "count:2").err())
                .contains("5 rows read, 2 results", "WARNING: 1 row was left in unfinished");
    }

    @Test
    void withoutATimeRowsCountInTheOrderOfTheFile() {
        assertThat(Outcome.piping("v\n4\n1\n2\n8\n", "--window count:2 --agg first:v --agg last:v --agg sum:v")
                        .lines())
                .containsExactly("first_v,last_v,sum_v", "4,1,5", "2,8,10");
    }

    @Test
    void globalWindowFiresAtTheEnd() {
        assertThat(results("b@1=1 a@2=2 b@3=4", "global")).containsExactly("a 2", "b 5");
    }

    @Test
    void countTriggerWithAndWithoutPurge() {
        String rows = "a@1=1 a@2=2 a@3=4 a@4=8";
        assertThat(results(rows, "tumbling:10s --trigger count:2"))
                .containsExactly("a 0-10 early 3", "a 0-10 early 15");
        assertThat(results(rows, "tumbling:10s --trigger count:2 --purge"))
                .containsExactly("a 0-10 early 3", "a 0-10 early 12");
    }

    @Test
    void oneRowThatFiresSeveralWindowsFiresThemByEnd() {
        assertThat(results("a@12=1", "sliding:10s/5s --trigger count:1"))
                .containsExactly("a 5-15 early 1", "a 10-20 early 1");
    }

    @Test
    void intervalTriggerSeesTheRowThatMovedTheWatermark() {
        // The row at 6 brings the tick at 5, and the end of the input brings the window's end.
        assertThat(results("a@1=1 a@6=2 a@7=4", "tumbling:10s --trigger every:5s"))
                .containsExactly("a 0-10 early 3", "a 0-10 on_time 7");
        assertThat(results("a@1=1 a@6=2 a@7=4", "global --trigger every:5s"))
                .containsExactly("a early 3", "a on_time 7");
    }

    @Test
    void ticksThatFireTogetherComeByKeyAndThenInTheirOwnOrder() {
        assertThat(results("b@1=1 a@2=2", "tumbling:10s --trigger every:5s"))
                .containsExactly("a 0-10 early 2", "a 0-10 on_time 2", "b 0-10 early 1", "b 0-10 on_time 1");
    }

    @Test
    void deltaTriggerIsExactAndPassesOverMissingValues() {
        assertThat(results("a@0=NA a@1=0.1 a@2=0.4 a@3= a@4=0.5 a@5=0.3 a@6=0.1", "global --trigger delta:v/0.3"))
                .containsExactly("a early 1", "a early 1.4");
    }

    @Test
    void evictors() {
        String rows = "a@8=8 a@1=1 a@5=4 a@2=2";
        assertThat(results(rows, "tumbling:10s --evict count:3")).containsExactly("a 0-10 14");
        assertThat(results(rows, "tumbling:10s --evict time:6s")).containsExactly("a 0-10 12");
        assertThat(results(rows, "global --evict delta:v/4")).containsExactly("a 8");
        assertThat(results(rows, "global --trigger count:2 --evict count:1 --evict-after"))
                .containsExactly("a early 3", "a early 14");
    }

    @Test
    void aRowIsLateOnceTheWatermarkHasPassedItsWindow() {
        String rows = "a@1=1 a@11=2 a@2=4 a@12=8 a@3=16";
        assertThat(results(rows, "tumbling:10s --out-of-order 2s")).containsExactly("a 0-10 5", "a 10-20 10");
        assertThat(run(rows, "tumbling:10s --out-of-order 2s").err())
                .contains("WARNING: 1 row was late", "--late-output");
    }

    @Test
    void latenessFiresAgainAndPurgeLeavesOnlyWhatIsNew() {
        String rows = "a@1=1 a@11=2 a@2=4 a@15=8 a@3=16";
        assertThat(results(rows, "tumbling:10s --out-of-order 0s --lateness 5s"))
                .containsExactly("a 0-10 on_time 1", "a 0-10 late 5", "a 10-20 on_time 10");
        assertThat(results(rows, "tumbling:10s --out-of-order 0s --lateness 5s --purge"))
                .containsExactly("a 0-10 on_time 1", "a 0-10 late 4", "a 10-20 on_time 10");
    }

    @Test
    void warnsWhenDaysDoNotStartAtLocalMidnight() {
        String flags = "--time t --zone America/New_York --agg count --window ";
        String winter = "t\n2024-01-10 12:00\n";
        var utcDays = Outcome.piping(winter, flags + "tumbling:1d");
        assertThat(utcDays.rows()).containsExactly("2024-01-09T19:00:00-05:00,2024-01-10T19:00:00-05:00,1");
        assertThat(utcDays.err()).contains("Warning", "--offset 5h");
        assertThat(Outcome.piping(winter, flags + "tumbling:1d --offset 5h").err())
                .doesNotContain("Warning");
        assertThat(Outcome.piping(winter, flags + "tumbling:1h").err()).doesNotContain("Warning");
        assertThat(Outcome.piping(winter + "2024-07-10\n", flags + "tumbling:1d --offset 5h")
                        .err())
                .contains("--offset 4h");
    }
}
