package io.mullion.cli;

import static io.mullion.cli.Shorthand.results;
import static io.mullion.cli.Shorthand.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Results that would be too low or absent without a word, and runs that would not end. */
class IncompleteResultsTest {
    private static final String SLIDING = "--window sliding:30s/10s --agg count --out-of-order ";

    /** At 42 the watermark is 40.999, which has closed [0, 30) and [10, 40). The row at 25 is only in [20, 50). */
    private static final String DELAYED = "a@24 a@42 a@25 a@43";

    @ParameterizedTest
    @ValueSource(strings = {"", " --evict count:9"})
    void rowsThatMissSomeWindowsAreCountedWithTheFlagThatKeepsThem(String general) {
        assertThat(run(DELAYED, SLIDING + "1s" + general).err())
                .contains("WARNING: 1 row was too late for some windows", "--out-of-order 13s would have");

        assertThat(run(DELAYED, SLIDING + "12s" + general).err()).contains("too late for some windows");
        Outcome cured = run(DELAYED, SLIDING + "13s" + general);
        assertThat(cured.err()).doesNotContain("WARNING");
        assertThat(results(cured.rows())).contains("a 0-30 2", "a 10-40 2", "a 20-50 4");
    }

    @Test
    void theirCountOutlivesAResumeAndIsInTheReport(@TempDir Path folder) throws IOException {
        var here = new Workspace(folder);
        Files.writeString(here.path("in.csv"), "k,t,v\n" + Shorthand.lines(DELAYED + " a@44 a@45 a@46"));
        String flags = "@in.csv --output @out " + Shorthand.COLUMNS + " " + SLIDING + "1s" + Workspace.CHECKPOINTS;
        assertThat(here.run(flags, Workspace.after(4)).status()).isEqualTo(130);

        assertThat(here.run(flags + " --report @page.html").err())
                .contains("Resumed", "1 row was too late", "--out-of-order 13s");
        assertThat(Files.readString(here.path("page.html")))
                .contains("\"partlyLate\":1", "\"partlyLateCure\":\"--out-of-order 13s\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --out-of-order 2s", " --evict count:9"})
    void fillingReachesRowsThatWereLeftOut(String mode) {
        String flags = "--window tumbling:10s --agg count --fill --where v=500" + mode;

        assertThat(results(run("a@1=500 a@15=200 a@31=200 b@33=200", flags).rows()))
                .containsExactly("a 0-10 1", "a 10-20 0", "a 20-30 0");
        assertThat(results(run("a@1=500 a@21=200 a@31=200", flags + " --where t<25")
                        .rows()))
                .containsExactly("a 0-10 1", "a 10-20 0");
        assertThat(results(Outcome.piping("k,t,v\na,1,500\na,20,200\nTotal,,700\n", Shorthand.COLUMNS + " " + flags)
                        .rows()))
                .containsExactly("a 0-10 1", "a 10-20 0");
    }

    @Test
    void aWrongTimeInARowThatWasLeftOutIsNotTrusted() {
        String flags = "--window tumbling:10s --agg count --fill --where v=500 --out-of-order 0s --max-jump 1m";

        assertThat(results(run("a@1=500 a@2=200 a@3=200 a@4000000000=200 a@21=200", flags)
                        .rows()))
                .containsExactly("a 0-10 1", "a 10-20 0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"global", "session:40000d", "tumbling:40000d", "global --purge", "global --out-of-order 0s"})
    void ticksWithoutEndAreRefused(String window) {
        run("a@0 a@3000000000", "--agg count --trigger every:1ms --window " + window)
                .failsWith(1, "every:1ms", "million times", "1970-01-01T00:00:00.001Z", "--early");
    }

    @Test
    void durationsMayHaveLongerUnits() {
        assertThat(results(run("a@1 a@7300", "--window sliding:2hours/120min --out-of-order 1sec --agg count")
                        .rows()))
                .containsExactly("a 0-7200 1", "a 7200-14400 1");
        assertThat(results(
                        run("a@1", "--window cumulative:10min/5min --agg count").rows()))
                .containsExactly("a 0-300 1", "a 0-600 1");
    }

    @Test
    void localDaysMayStartAtSix() {
        String rows = "t\n2024-03-31 05:59\n2024-03-31 06:00\n";

        assertThat(Outcome.piping(rows, "--time t --zone Europe/Berlin --window calendar:day --offset 6h --agg count")
                        .rows())
                .containsExactly(
                        "2024-03-30T06:00:00+01:00,2024-03-31T06:00:00+02:00,1",
                        "2024-03-31T06:00:00+02:00,2024-04-01T06:00:00+02:00,1");
    }
}
