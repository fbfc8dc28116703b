package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OnceTest {
    private static final String COUNT = " " + Shorthand.COLUMNS + " --window tumbling:10s --agg count";

    private static final String JOB = COUNT + " --out-of-order 0s --output @out" + Workspace.CHECKPOINTS;
    private static final String HEADER = "k,t,v\n";

    private final Workspace here;

    OnceTest(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    @Test
    void itNeedsCheckpointsAndAWayToFire() {
        String topic = "kafka://localhost:9092/clicks --once" + COUNT;
        here.run(topic + " --out-of-order 0s").failsWith(2, "--once", "--checkpoint-dir");
        here.run(topic + Workspace.CHECKPOINTS).failsWith(2, "--once", "--out-of-order", "--processing-time");
        here.run(topic + " --until-end").failsWith(2, "--once", "--until-end");
    }

    private void append(String name, String text) throws IOException {
        Files.writeString(here.path(name), text, CREATE, APPEND);
    }

    private String once(String inputAndFlags) {
        Outcome outcome = here.run(inputAndFlags + JOB + " --once");
        assertThat(outcome.status()).as(outcome.err()).isZero();
        return outcome.err();
    }

    private List<String> results() throws IOException {
        return Shorthand.results(here.bytes("out").lines().skip(1).toList());
    }

    @Test
    void eachRunAppendsWhatHasFiredAndAHalfLineWaits() throws IOException {
        append("log", HEADER + "a,1,0\na,12,0\na,1");
        assertThat(once("@log")).contains("2 rows read, 1 result", "stay open", "no line end yet");
        assertThat(results()).containsExactly("a 0-10 1");
        append("log", "3,0\na,20,0\n");
        assertThat(once("@log")).contains("4 rows read, 2 results").doesNotContain("no line end");
        assertThat(results()).containsExactly("a 0-10 1", "a 10-20 2");
        Map<Path, String> before = here.snapshot();
        once("@log");
        assertThat(here.snapshot()).isEqualTo(before);
    }

    @Test
    void aFirstRunWithoutResultsLeavesNoOlderOnes() throws IOException {
        append("out", "of another job\n");
        append("log", HEADER + "a,1,0\n");
        once("@log");
        assertThat(here.bytes("out")).isEmpty();
    }

    @Test
    void aFileThatIsRotatedRightAfterTheStartIsNotTakenForAnOldOne() throws Exception {
        append("log", HEADER + "a,1,0\n");
        try (var run = new Running(here, "@log --follow --checkpoint-every 1h" + JOB)) {
            run.await(() -> here.newest() > 0);
            // What a kill would leave now.
            Files.createDirectory(here.path("killed"));
            Files.copy(here.path("ck/checkpoint-1"), here.path("killed/checkpoint-1"));
            run.stop();
        }
        Files.move(here.path("ck"), here.path("stopped"));
        Files.move(here.path("killed"), here.path("ck"));
        append("log", "a,2,0\n");
        Files.move(here.path("log"), here.path("log.1"));
        append("log", "a,11,0\n");
        once("@log");
        assertThat(results()).containsExactly("a 0-10 2");
    }

    @Test
    void aJobMaySwitchToFollowingButNotToAPlainRun() throws Exception {
        append("log", HEADER + "a,1,0\n");
        once("@log");
        try (var run = new Running(here, "@log --follow" + JOB)) {
            append("log", "a,11,0\n");
            run.await(() -> results().size() == 1);
            assertThat(run.stop().status()).isEqualTo(130);
        }
        append("log", "a,21,0\n");
        once("@log");
        assertThat(results()).containsExactly("a 0-10 1", "a 10-20 1");
        here.run("@log" + JOB).failsWith(2, "that run had --follow or --once");
        here.run("@log --once --follow" + JOB).failsWith(2, "Leave one out");
        here.run("- --once" + JOB).failsWith(2, "standard input cannot");
        assertThat(here.command("inspect @ck").out()).contains("--follow or --once");
    }

    @Test
    void aPlainRunsCheckpointIsRefused() throws IOException {
        append("log", HEADER + "a,1,0\n");
        assertThat(here.run("@log" + JOB).status()).isZero();
        here.run("@log --once" + JOB).failsWith(2, "that run had no --follow or --once");
    }

    @Test
    void filesThatWereRotatedBetweenTwoRunsAreReadInOrderWithTheirOwnLineNumbers() throws IOException {
        append("log", HEADER + "a,1,0\n");
        once("@log --bad-rows @bad");
        append("log", "a,2,0");
        Files.move(here.path("log"), here.path("log.2"));
        append("log.1", "a,11,0\na,never,0\n");
        append("log", "t,other,k\n21,,a\nsoon,,a\n");
        assertThat(once("@log --bad-rows @bad")).contains("6 rows read").doesNotContain("late", "lost");
        assertThat(results()).containsExactly("a 0-10 2", "a 10-20 1");
        assertThat(here.bytes("bad").lines().skip(1))
                .satisfiesExactly(
                        first -> assertThat(first).contains("log,line 2,", "never"),
                        second -> assertThat(second).contains("log,line 3,", "soon"));
    }

    @Test
    void aRowThatATruncationHasSplitGoesOnInTheSuccessor() throws IOException {
        append("log", HEADER + "a,1,\"two\nli");
        assertThat(once("@log")).contains("quote that is still open");
        Files.copy(here.path("log"), here.path("log.1"));
        Files.writeString(here.path("log"), "nes\"\na,11,0\n");
        assertThat(once("@log")).contains("2 rows read").doesNotContain("WARNING");
        assertThat(results()).containsExactly("a 0-10 1");
    }

    @Test
    void aLossIsInTheSummaryOfThisRunAndOfLaterOnes() throws IOException {
        append("log", HEADER + "a,1,0\n");
        once("@log");
        Files.delete(here.path("log"));
        assertThat(once("@log")).containsPattern("Warning: .*is lost").containsPattern("WARNING: .*is lost");
        append("log", "a,11,0\n");
        assertThat(once("@log")).containsPattern("WARNING: .*is lost").doesNotContain("Warning");
        assertThat(results()).containsExactly("a 0-10 1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterABadRowNothingIsPassedOver(boolean mended) throws IOException {
        append("log", HEADER + "a,1,0\n");
        once("@log");
        append("log", "a,11,0\na,xx,0\na,21,0\n");
        Outcome failed = here.run("@log --once --checkpoint-every 1ms" + JOB);
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.err()).contains("line 4");
        if (mended) {
            Files.writeString(here.path("log"), here.bytes("log").replace("xx", "12"));
        }
        assertThat(once(mended ? "@log" : "@log --bad-rows @bad"))
                .contains("4 rows read")
                .doesNotContain("lost");
        assertThat(results()).containsExactly("a 0-10 1", mended ? "a 10-20 2" : "a 10-20 1");
    }

    @Test
    void aFolderMayHoldTheRunsOwnFiles() throws IOException {
        append("1.csv", HEADER + "a,1,0\na,11,0\n");
        append(".hidden", "nonsense\n");
        String flags = here.folder() + " --bad-rows @bad --report @report.html";
        once(flags);
        Files.move(here.path("1.csv"), here.path("old.csv"));
        append("3.jsonl", "{\"k\":\"a\",\"t\":21}\n");
        append("2.csv", "t;k\n12;a\n");
        assertThat(once(flags)).contains("4 rows read").doesNotContain("WARNING");
        assertThat(results()).containsExactly("a 0-10 1", "a 10-20 2");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPlainRunTakesAFolderOrAGlobInOrderOfName() throws IOException {
        here.run(here.folder() + COUNT).failsWith(2, "the folder has no file");
        append("b.csv", HEADER + "a,11,0");
        append("a.csv", HEADER + "a,1,0\n");
        Files.createDirectory(here.path("sub.csv"));
        for (String input : List.of(here.folder().toString(), "@*.csv", "@*")) {
            assertThat(here.run(input + COUNT + " --out-of-order 0s --output @out")
                            .err())
                    .startsWith("2 rows read");
            assertThat(results()).containsExactly("a 0-10 1", "a 10-20 1");
            Files.delete(here.path("out"));
        }
        here.run("@*.tsv" + COUNT).failsWith(2, "no file matches that pattern");
        here.run("@absent/*.csv" + COUNT).failsWith(2, "no such file");
        append("*.csv", HEADER + "b,1,0\n");
        assertThat(Shorthand.results(here.run("@*.csv" + COUNT).rows())).containsExactly("b 0-10 1");
    }

    @Test
    void whatIsNamedBeforeAFollowedFileIsReadToItsEndFirst() throws Exception {
        append("old", HEADER + "a,11,0");
        append("log", HEADER + "a,21,0\n");
        var piped = new ByteArrayInputStream((HEADER + "a,1,0").getBytes(UTF_8));
        try (var run = new Running(here.arguments("- @old @log --follow --out-of-order 0s" + COUNT), piped, false)) {
            run.awaitResult("a 10-20 1");
            assertThat(run.results()).containsExactly("a 0-10 1", "a 10-20 1");
        }
    }

    @Test
    void bytesThatAreNotTextAreRefusedAsInAPlainRun() throws IOException {
        Files.write(here.path("log"), (HEADER + "a,1,0\né,2,0\n").getBytes(StandardCharsets.ISO_8859_1));
        here.run("@log --once" + JOB).failsWith(1, "not UTF-8");
        Files.writeString(here.path("log"), "PK\3\4" + "x".repeat(40) + "\n");
        here.run("@log --once" + JOB).failsWith(1, "a zip archive");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--output", "--late-output", "--bad-rows", "--report"})
    void anOutputDoesNotReplaceAFileOfAnInputFolder(String option) throws IOException {
        append("1.csv", HEADER + "a,1,0\n");
        append("2.csv", HEADER + "a,11,0\n");
        String job = COUNT + " --out-of-order 0s";
        String once = " --once" + Workspace.CHECKPOINTS;
        for (boolean ranBefore : new boolean[] {false, true}) {
            Map<Path, String> before = here.snapshot();
            for (String mode : List.of("", Workspace.CHECKPOINTS, " --follow", once)) {
                here.run(here.folder() + job + mode + " " + option + " @2.csv")
                        .failsWith(2, option, "2.csv", "would be overwritten");
            }
            assertThat(here.snapshot()).isEqualTo(before);
            if (!ranBefore) {
                assertThat(here.run(here.folder() + job + once + " " + option + " @own")
                                .status())
                        .isZero();
            }
        }
    }

    @Test
    void anOutputAmongTheInputsIsTheJobsOwnBeforeAnyCheckpoint() throws IOException {
        append("1.csv", HEADER + "a,1,0\na,11,0\na,xx,0\n");
        here.run(here.folder() + " --once" + JOB).failsWith(1, "line 4");
        assertThat(here.newest()).isZero();
        assertThat(results()).containsExactly("a 0-10 1");
        Files.writeString(here.path("1.csv"), here.bytes("1.csv").replace("xx", "21"));
        once(here.folder().toString());
        assertThat(results()).containsExactly("a 0-10 1", "a 10-20 1");
    }

    @Test
    void aRowMayBeMendedAfterACheckpointInTheMidstOfItsFile() throws IOException {
        append("log", HEADER + "a,1,0\n".repeat(250_000) + "a,never,0\na,21,0\n");
        here.run("@log --once" + JOB).failsWith(1, "line 250002");
        assertThat(here.newest()).isPositive();
        Files.writeString(here.path("log"), here.bytes("log").replace("never", "12"));
        assertThat(once("@log")).contains("250,002 rows read").doesNotContain("lost");
        assertThat(results()).containsExactly("a 0-10 250000", "a 10-20 1");
    }

    @Test
    void aFollowedLineThatWaitsIsMentionedAfterAWhileAndAtTheEnd() throws Exception {
        append("log", "[{\"k\":\"a\",\"t\":1},{\"k\":\"a\",\"t\":11}]");
        try (var run = new Running(here, "@log --follow --out-of-order 0s" + COUNT)) {
            run.await(() -> run.err().contains("has no line end yet"));
            assertThat(run.stop().err()).containsPattern("(?s)0 rows read.*has no line end, and has not been read");
        }
    }
}
