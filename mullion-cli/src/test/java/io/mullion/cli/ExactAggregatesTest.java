package io.mullion.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.cli.Workspace.Unbroken;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How far percentiles and distinct counts are exact, and what the summary says of the rest. */
class ExactAggregatesTest {
    private static final String TIME = "--time t --time-format epoch-ms ";
    private static final String AGGREGATES = " --agg p5:v --agg distinct:v --agg median:v";

    @TempDir
    Path folder;

    /** A row for each millisecond. */
    private static String rows(int count, IntFunction<Object> value) {
        return IntStream.range(0, count)
                .mapToObj(i -> i + ",a," + value.apply(i) + "\n")
                .collect(joining("", "t,k,v\n", ""));
    }

    private static Outcome run(String rows, String window) {
        return Outcome.piping(rows, TIME + "--window " + window + AGGREGATES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"global", "tumbling:2s", "sliding:2s/100ms", "cumulative:2s/100ms", "count:1440/720"})
    void manyReadingsOfFewValuesAreExact(String window) {
        // 1013.0 to 1014.1 come 69 times each, and the others up to 1015.0 come 68 times.
        Outcome outcome = run(rows(1440, i -> BigDecimal.valueOf(10130 + i % 21, 1)), window);
        assertThat(outcome.rows()).anyMatch(row -> row.endsWith("1013.1,21,1014"));
        assertThat(outcome.err()).doesNotContain("estimate");
    }

    @Test
    void neighbouringLargeNumbersStayApart() {
        assertThat(run(rows(1001, i -> 100_000 + i), "global").rows()).containsExactly("100050,1001,100500");
    }

    @Test
    void theLimitIsAHundredThousandDifferentValues() {
        Outcome atLimit = run(rows(100_001, i -> Math.max(1, i)), "global");
        assertThat(atLimit.rows()).containsExactly("5000,100000,50000");
        assertThat(atLimit.err()).doesNotContain("estimate");

        String more = rows(100_001, i -> i);
        Outcome beyond = run(more, "global");
        assertThat(beyond.err()).contains("1 result is an estimate, from more than 100,000 different", "--exact");
        assertThat(Long.parseLong(beyond.rows().get(0).split(",", -1)[1])).isBetween(100_001L, 102_000L);

        Outcome exact = run(more, "global --exact");
        assertThat(exact.rows()).containsExactly("5000,100001,50000");
        assertThat(exact.err()).doesNotContain("estimate");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sliding:1500ms/1s",
                "cumulative:2s/1s",
                "count:1001/143",
                "global --trigger count:143 --evict count:1001"
            })
    void theLimitIsAThousandWhereWindowsOverlap(String window) {
        assertThat(run(rows(1001, i -> i % 1000), window).err()).doesNotContain("estimate");
        String more = rows(1001, i -> i);
        assertThat(run(more, window).err()).contains("1 result is an estimate, from more than 1,000 different");
        assertThat(run(more, window + " --exact").rows()).anyMatch(row -> row.endsWith("50,1001,500"));
    }

    @Test
    void theLeastAndTheGreatestAreNoEstimates() {
        Outcome outcome = Outcome.piping(rows(2000, i -> i), "--window count:2000/1000 --agg p0:v --agg p100:v");
        assertThat(outcome.rows()).containsExactly("0,999", "0,1999");
        assertThat(outcome.err()).doesNotContain("estimate");
    }

    @Test
    void percentilesShareTheNumbersOfTheirOwnColumnOnly() {
        assertThat(Outcome.piping(
                                "a,b\n1,10\n3,30\n",
                                "--window global --agg p0:a --agg p0:b --agg count --agg median:b --agg p100:a")
                        .rows())
                .containsExactly("1,10,2,20,3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --key k --top 1 --lateness 1s", " --state-dir @state"})
    void aResumedRunEndsWithTheSameResultsAndCount(String more) throws IOException {
        var here = new Workspace(folder);
        Files.writeString(here.path("in.csv"), rows(6000, i -> i));
        String flags = "@in.csv --output @out " + TIME + "--window sliding:2s/1s --out-of-order 0s" + AGGREGATES + more;
        Unbroken unbroken = here.unbroken(flags);
        // The first and the last of the 7 windows have 1,000 rows.
        assertThat(unbroken.err()).contains("7 results", "5 results are estimates");
        assertThat(here.run(flags + Workspace.CHECKPOINTS, Workspace.after(4500))
                        .err())
                .contains("Stopped after");
        here.run(flags + " --exact" + Workspace.CHECKPOINTS).failsWith(2, "that run had no --exact");
        here.assertEndedAs(unbroken, here.run(flags + Workspace.CHECKPOINTS));
        here.assertEndedAs(unbroken, here.run(flags + Workspace.CHECKPOINTS));
    }

    /** The fixture is a run that release 0.1.0 stopped, with what that release wrote when it was not stopped. */
    @Test
    void aRunOfTheFirstReleaseEndsAsItWouldHave() throws IOException {
        Path fixture = Path.of("src/test/resources/stopped-percentiles");
        var here = new Workspace(folder);
        Files.writeString(here.path("in.csv"), rows(6000, i -> i < 1500 || i >= 4500 ? 100_000 + i % 21 : i));
        Files.createDirectory(here.path("ck"));
        Files.copy(fixture.resolve("checkpoint-1"), here.path("ck/checkpoint-1"));
        Files.copy(fixture.resolve("out"), here.path("out"));
        String flags = "@in.csv --output @out " + TIME + "--window tumbling:1500ms --out-of-order 0s" + AGGREGATES
                + Workspace.CHECKPOINTS;
        assertThat(here.run(flags, Workspace.after(4000)).err()).contains("Resumed after", "Stopped after");
        Outcome resumed = here.run(flags);
        assertThat(resumed.status()).as(resumed.err()).isZero();
        assertThat(here.path("out")).hasSameBinaryContentAs(fixture.resolve("expected"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"2e23", "-8.41e21", "1e23", "2.82879384806159e17", "0.002", "0.30000000000000004"})
    void aPercentileThatIsOneOfTheNumbersIsPrintedAsIt(String number) {
        String plain = new BigDecimal(number).toPlainString();
        assertThat(Outcome.piping("v\n" + number + "\n" + number, "--window global --agg median:v --agg p0:v")
                        .rows())
                .containsExactly(plain + "," + plain);
    }

    @Test
    void largeNumbersAreInterpolatedAsWritten() {
        assertThat(Outcome.piping("v\n-2e23\n2.1e23", "--window global --agg median:v")
                        .rows())
                .containsExactly(new BigDecimal("5e21").toPlainString());
    }

    @Test
    void meanIsTheAverageAndCountOfAColumnSkipsMissingValues() {
        assertThat(Outcome.piping(
                                "k,v,note\na,1,x\na,,NA\na,2,any text\na,NA,7\nb,,\n",
                                "--key k --window global --agg count --agg count:note --agg count:v --agg mean:v")
                        .lines())
                .containsExactly("k,count,count_note,count_v,mean_v", "a,4,3,2,1.5", "b,1,0,0,");
    }
}
