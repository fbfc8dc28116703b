package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.cli.spec.RunOptions;
import io.mullion.cli.spec.RunSpec;
import io.mullion.table.sort.SpillSpace;
import io.mullion.table.spec.RulesVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** {@code --agg NAME=EXPR} and {@code --having}. */
class ResultExpressionsTest {
    private static List<String> results(String rows, String flags) {
        return Shorthand.results(Shorthand.run(rows, flags).rows());
    }

    @Test
    void outputsUseAggregatesKeysBoundsAndEarlierOutputs() {
        var outcome = Shorthand.run(
                "a@1=2 a@4=6 a@3=1",
                "--window tumbling:10s --agg sum:v --agg half=sum_v/2 --agg span=max(t)-min(t) --agg"
                        + " rate=count(*)/(window_end-window_start) --agg who=upper(k) --agg big=half>4 --agg max(t)"
                        + " --agg change=last(v)-first(v) --agg high=avg(v>=2)");

        assertThat(outcome.lines())
                .containsExactly(
                        "k,window_start,window_end,sum_v,half,span,rate,who,big,max(t),change,high",
                        "a,1970-01-01T00:00:00Z,1970-01-01T00:00:10Z,9,4.5,3,0.3,A,true,1970-01-01T00:00:04Z,4,0.6666666666666667");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            x / 2               ; k < 2                             ; 1.125
            x / 2               ; k is null                         ; ``
            x > 5               ; k = 1                             ; true
            x > 5               ; not k                             ; false
            date_trunc('day', t); k = '2024-03-04'                  ; 2024-03-04T00:00:00+01:00
            t + x               ; k < '2024-03-04 10:00'            ; 2024-03-04T09:00:02.250+01:00
            t + x               ; k - min(t) = 2.25                 ; 2024-03-04T09:00:02.250+01:00
            """)
    void aComputedKeyKeepsItsTypeInAnyLocale(String key, String condition, String kept) {
        var outcome = Outcome.piping(
                "t;x\n2024-03-04 09:00;2,25\n2024-03-05 09:00;9\n2024-03-06 09:00;\n",
                "--time t --zone Europe/Berlin --locale de --window global --key k --agg count",
                "--let",
                "k=" + key,
                "--having",
                condition);

        assertThat(outcome.rows()).containsExactly(kept + ",1");
    }

    @Test
    void theBareWordCountGetsAdvice() {
        assertThat(Shorthand.run("a@1", "--window global --agg n=count").err()).contains("write count(*)");
    }

    @Test
    void eachShortFormIsAFunction() {
        String rows = "a@1=2.50 a@4=6 a@3=1 a@3=1 a@5=NA";
        for (String kind : "count sum min max avg mean stddev first last distinct median p99 p99.9".split(" ", -1)) {
            assertThat(results(rows, "--window global --agg x=" + kind + "(v)"))
                    .isEqualTo(results(rows, "--window global --agg " + kind + ":v"));
        }
    }

    @Test
    void aKnownPrefixWins() {
        assertThat(Outcome.piping("a=b,x\n2,1\n3,1\n", "--window global --agg sum:a=b --agg sum=sum(x)")
                        .lines())
                .containsExactly("sum_a=b,sum", "5,2");
    }

    @Test
    void equalAggregatesAreComputedOnce() {
        var options = new RunOptions();
        new CommandLine(options)
                .parseArgs(Outcome.arguments(
                        "- --window global --agg sum:v --agg a=SUM((v))/count(*) --agg count --agg b=sum(v*w)+distinct(k) --having",
                        "sum( v * w ) > count(distinct k)"));

        RunSpec spec = options.toSpec(false, false, RulesVersion.V2);

        assertThat(spec.results().aggregates()).hasSize(4);
        assertThat(spec.input().program().values()).hasSize(1);
    }

    @Test
    void argMinAndMaxTakeTheFirstOfEqualRowsAndSkipMissingOnes() {
        String csv = "t,who,v\n9,late,5\n2,early,5.0\n3,,9\n4,none,\n5,low,1\n12,next,1\n";

        var outcome = Outcome.piping(
                csv,
                "--time t --time-format epoch-s --window sliding:20s/10s --agg a=arg_max(who,v) --agg b=arg_min(who,v)"
                        + " --agg c=arg_max(t,v)-window_start");

        assertThat(Shorthand.results(outcome.rows()))
                .containsExactly("-10-10 early low 13", "0-20 early low 3", "10-30 next next 2");
        assertThat(outcome.err()).contains("plan: aligned, slices");
    }

    @Test
    void havingComesBeforeTopAndIsCounted() {
        var outcome = Shorthand.run(
                "a@1=9 b@1=2 b@2=2 c@1=1 c@2=2 d@1=1 d@2=1 a@11=1",
                "--window tumbling:10s --agg total=sum(v) --having count(*)>1 --having k!='d' --top 1");

        assertThat(Shorthand.results(outcome.rows())).containsExactly("b 0-10 4");
        assertThat(outcome.err()).contains("8 rows read, 1 result", "--having left out 3 results.");
    }

    @Test
    void aLateResultThatIsLeftOutWithdrawsItsEarlierOneFromTheRanking() {
        assertThat(results(
                        "a@1=5 b@1=3 b@12=1 a@2=100",
                        "--window tumbling:10s --out-of-order 0s --lateness 10s --agg sum:v --having sum_v<50 --top 2"))
                .containsExactly("b 0-10 3", "b 10-20 1");
    }

    @Test
    void havingSeesTheTimingAndEmptyWindows() {
        assertThat(results("a@1 a@2", "--window tumbling:10s --early count:1 --agg count --having timing='early'"))
                .containsExactly("a 0-10 early 1", "a 0-10 early 2");
        assertThat(results("a@1 a@25", "--window tumbling:10s --fill --agg count --having count=0"))
                .containsExactly("a 10-20 0");
    }

    @Test
    void rowsBetweenCountWindowsAreCountedAlsoWhereTheResultIsLeftOut() {
        assertThat(Shorthand.run("a@1 a@2 a@3 a@4 a@5 a@6", "--window count:1/3 --agg count --having count>1")
                        .err())
                .contains("4 rows were between windows");
    }

    @Test
    void aResultThatCannotBeComputedNamesItsKey() {
        Shorthand.run("a@1", "--window global --agg count --having k>5")
                .failsWith(1, "the key \"a\"", "--having \"k>5\": \"a\" is not a number");
    }

    @Test
    void topRanksTimesButNoTexts() {
        assertThat(results("a@1 b@9 c@5", "--window global --agg latest=max(t) --top 2"))
                .containsExactly("b 9", "c 5");
        Shorthand.run("a@1", "--window global --agg x=first(v) --top 1").failsWith(2, "\"x\" gives text");
    }

    @Test
    void formatsWithTypesGetThem(@TempDir Path folder) throws SQLException {
        String flags =
                "--window global --agg n=count(*) --agg total=sum(v*1.5) --agg share=sum(v)/3 --agg latest=max(t)"
                        + " --agg ok=n>1 --agg code=n||''";
        Path file = folder.resolve("out.parquet");

        assertThat(Shorthand.run("a@1=1 a@2=2", flags + " --format jsonl").lines())
                .containsExactly(
                        "{\"k\":\"a\",\"n\":2,\"total\":4.5,\"share\":1,\"latest\":\"1970-01-01T00:00:02Z\",\"ok\":true,\"code\":\"2\"}");
        Shorthand.run("a@1=1 a@2=2", flags + " --output " + file).lines();
        try (var duck = new DuckDb()) {
            assertThat(duck.rows(
                            "SELECT typeof(n), typeof(total) LIKE 'DECIMAL%', typeof(share), epoch(latest), ok FROM '"
                                    + file + "'"))
                    .containsExactly(List.of("BIGINT", true, "DOUBLE", 2.0, "true"));
        }
    }

    @Test
    void timesSurviveResultsThatSpill(@TempDir Path folder) throws SQLException {
        String rows = IntStream.range(0, 3000).mapToObj(i -> "k" + i + "@" + i).collect(Collectors.joining(" "));
        Path file = folder.resolve("out.parquet");

        Outcome.of(
                        ("k,t,v\n" + Shorthand.lines(rows)).getBytes(UTF_8),
                        false,
                        new SpillSpace(1 << 12, folder),
                        "run - " + Shorthand.COLUMNS + " --window global --agg latest=max(t) --output " + file)
                .lines();

        try (var duck = new DuckDb()) {
            assertThat(duck.rows("SELECT count(*) FROM '" + file + "' WHERE k = 'k' || epoch(latest)::INT"))
                    .containsExactly(List.of(3000L));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--window sliding:30s/10s",
                "--window tumbling:20s --top 2 --lateness 30s --state-dir @state",
                "--window count:7/3"
            })
    void aStoppedRunResumes(String window, @TempDir Path folder) throws IOException {
        var here = new Workspace(folder);
        var random = new Random(5);
        Files.writeString(
                here.path("in.csv"),
                "k,t,v\n"
                        + IntStream.range(0, 600)
                                .mapToObj(i -> "k" + random.nextInt(9) + "," + i + ","
                                        + (i % 13 == 0 ? "" : random.nextInt(50)) + "\n")
                                .collect(Collectors.joining()));
        String flags =
                "@in.csv --time t --time-format epoch-s --let g=substr(k,2)%4 --key g --out-of-order 1s --filter k!='k3'"
                        + " --agg share=sum(v*v)/sum(v) --agg who=arg_max(k,v) --agg when=arg_min(t,v) --agg move=last(v)-first(v)"
                        + " --agg up=move>0 --having share>30 --output @out " + window;
        Workspace.Unbroken unbroken = here.unbroken(flags);
        assertThat(unbroken.err()).contains("--filter left out", "--having left out", "of \"v*v\"");

        assertThat(here.run(flags + Workspace.CHECKPOINTS, Workspace.after(300)).err())
                .contains("Stopped after");
        assertThat(here.command("inspect @ck").out()).contains("--having share>30");
        here.run(flags.replace("k3", "k4") + Workspace.CHECKPOINTS).failsWith(2, "that run had --filter k!='k3'");

        here.assertEndedAs(unbroken, here.run(flags + Workspace.CHECKPOINTS));
    }

    @Test
    void theTraceShowsOutputsAndWhatIsLeftOut() {
        assertThat(Shorthand.run("a@1=4 a@11=1", "--window tumbling:10s --agg half=sum(v)/2 --having half>1 --trace a")
                        .err())
                .containsSubsequence("result      half 2", "result      left out by --having");
    }
}
