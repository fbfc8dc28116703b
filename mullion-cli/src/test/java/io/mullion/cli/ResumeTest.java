package io.mullion.cli;

import static io.mullion.cli.Workspace.CHECKPOINTS;
import static io.mullion.cli.Workspace.after;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.cli.Workspace.Unbroken;
import io.mullion.table.resume.StopSignal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A run that is stopped and resumed, in this JVM, ends as one without checkpoints does. */
class ResumeTest {
    private static final int ROWS = 7000;
    private static final String STREAMING = "@in.csv --time t --key k --window tumbling:1m --agg sum:v"
            + " --out-of-order 10s --output @out --late-output @late";

    private Workspace here;

    @BeforeEach
    void writeInputs(@TempDir Path folder) throws IOException {
        here = new Workspace(folder);
        Files.writeString(here.path("in.csv"), Events.csv(ROWS, 8, 1));
        Files.write(here.path("in.gz"), InputTest.gzip(Events.csv(2000, 8, 2)));
        Files.writeString(here.path("in.jsonl"), Events.jsonLines(2000, 8, 3));
        Files.writeString(here.path("note.jsonl"), "{\"t\":1700000000,\"k\":\"k1\",\"v\":1,\"note\":\"x\"}\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@in.gz @in.csv --time t --window sliding:5m/1m --out-of-order 0s --lateness 1m --late-output @late",
                "@in.jsonl @note.jsonl --time t --window session:9s --out-of-order 3s --late-output @late --format jsonl",
                "@in.csv @in.gz @in.csv --time t --window sliding:10m/5m",
                "@in.csv --time t --window count:20/4 --format jsonl",
                "@in.csv --time t --window tumbling:5m --trigger delta:v/60 --purge",
                "@in.csv @in.gz @in.csv --time t --window calendar:hour --zone Asia/Kolkata --agg distinct:note --agg p99:v --top 3",
                "@in.csv --time t --window tumbling:10s --fill --out-of-order 1m --max-jump 3s --idle 1s"
            })
    void theMainModesResumeByteForByte(String mode) throws IOException {
        assertResumesByteForByte(mode);
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "@in.csv --time t --window tumbling:1m --out-of-order 10s --late-output @late --agg stddev:v",
                "@in.csv --time t --window sliding:4s/2s --out-of-order 5s --format table",
                "@in.csv --time t --window tumbling:1h --zone Asia/Kolkata --out-of-order 1m",
                "@in.csv @in.jsonl @in.csv --time t --window session:20s --format table",
                "@in.csv @in.csv @in.gz --window global",
                "@in.csv --window count:7",
                "@in.csv @in.gz --time t --window count:3/5",
                "@in.csv --time t --window session:20s --trigger every:15s",
                "@in.csv --time t --window global --trigger count:5 --evict time:1m --evict-after",
                "@in.csv --time t --window sliding:2m/1m --evict delta:v/40",
                "@in.csv --time t --window cumulative:2m/30s --out-of-order 9s --lateness 30s --agg median:v --top 2",
                "@in.csv @in.csv @in.gz --time t --window sliding:20s/10s --fill",
                "@in.csv --time t --window tumbling:5s --fill --expire 10s",
                "@in.csv --time t --window session:20s/1m --early 15s",
                "@in.csv --time t --window tumbling:1m --early count:3 --out-of-order 2s --lateness 9s",
                "@in.csv --time t --window batch:3/20s",
                "@in.csv --time t --window count:4 --expire 20s --flush"
            })
    void everyOtherModeResumesByteForByte(String mode) throws IOException {
        assertResumesByteForByte(mode);
    }

    private void assertResumesByteForByte(String mode) throws IOException {
        String flags = mode + " --key k --output @out " + Events.AGGREGATES;
        Unbroken unbroken = here.unbroken(flags);
        var looks = new AtomicLong();
        here.assertEndedAs(unbroken, here.run(flags + " --checkpoint-dir @whole", () -> looks.incrementAndGet() < 0));

        var random = new Random(mode.hashCode());
        Set<String> stops = new HashSet<>();
        // Where rows go in by the batch, nearly all looks belong to the last firing.
        long[] points = LongStream.concat(LongStream.of(5, 7), random.longs(4, 8, looks.get() - 10))
                .sorted()
                .toArray();
        for (long at : points) {
            String resumable = flags + CHECKPOINTS + (random.nextBoolean() ? " --state-dir @." : "");
            Outcome stopped = here.run(resumable, after(at));
            assertThat(stopped.status()).as(stopped.err()).isEqualTo(130);
            stops.add(stopped.err().replaceAll("(?s).*Stopped", ""));
            if (at > 100 && at < looks.get() / 2) {
                crash(resumable, at + at / 2);
            }
        }
        assertThat(stops).hasSizeGreaterThan(2);
        here.assertEndedAs(unbroken, here.run(flags + CHECKPOINTS));
        here.assertEndedAs(unbroken, here.run(flags + CHECKPOINTS));
    }

    /** Ends a run with no last checkpoint, so that its outputs are ahead of the one before. */
    private void crash(String flags, long looks) {
        StopSignal power = after(looks);
        assertThatThrownBy(() -> here.run(flags, () -> {
                    if (power.isRaised()) {
                        throw new IllegalStateException("crash");
                    }
                    return false;
                }))
                .hasMessage("crash");
    }

    @Test
    void itSaysWhereItStoppedAndResumed() {
        // One look comes while the input is checked, and one after each row.
        here.run(STREAMING + CHECKPOINTS, after(1200))
                .failsWith(130, "Stopped after 1,200 rows, with a checkpoint in ", "Run the same command");
        assertThat(here.run(STREAMING + CHECKPOINTS).err())
                .startsWith(
                        "Resumed after 1,200 rows, from the checkpoint in " + here.path("ck") + ".\n7,000 rows read");
    }

    @Test
    void aSignalIsObeyedWhileSkippingAndKeepsTheCheckpoint() throws IOException {
        here.run(STREAMING + CHECKPOINTS, after(5000));
        var looks = new AtomicLong();
        assertThat(here.run(STREAMING + CHECKPOINTS, () -> looks.incrementAndGet() > 50)
                        .err())
                .contains("Stopped after 5,000 rows");
        assertThat(looks).hasValue(51);
        assertThat(here.newest()).isEqualTo(1);
    }

    @Test
    void aSignalIsObeyedWhileSorting() {
        here.run("@in.csv --time t --window count:5 --agg count --output @out" + CHECKPOINTS, after(1))
                .failsWith(130, "Stopped before the first row");
    }

    @Test
    void aSignalInTheLastFiringLeavesACheckpointOfAllRows() throws IOException {
        String flags = "@in.csv --time t --key k --window tumbling:10s --agg count --output @out";
        Unbroken unbroken = here.unbroken(flags);
        here.run(flags + CHECKPOINTS, after(2000)).failsWith(130, "Stopped after 7,000 rows");
        assertThat(here.bytes("out").length()).isBetween(100, unbroken.out().length() / 2);
        here.assertEndedAs(unbroken, here.run(flags + CHECKPOINTS));
    }

    @Test
    void afterFinishingItChangesNothing() throws IOException {
        Outcome first = here.run(STREAMING + CHECKPOINTS);
        for (Path file : here.snapshot().keySet()) {
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        }
        var before = here.snapshot();
        assertThat(here.run(STREAMING + CHECKPOINTS))
                .isEqualTo(new Outcome(
                        0,
                        "",
                        "Nothing to do: the run in " + here.path("ck") + " has already finished.\n" + first.err()));
        assertThat(here.snapshot()).isEqualTo(before);
    }

    @Test
    void whatFollowsTheCountedBytesIsDroppedEvenIfNothingReplacesIt() throws IOException {
        Unbroken unbroken = here.unbroken(STREAMING);
        here.run(STREAMING + CHECKPOINTS, after(ROWS));
        Files.writeString(here.path("late"), "half a ro", APPEND);
        here.assertEndedAs(unbroken, here.run(STREAMING + CHECKPOINTS));
    }

    @Test
    void standardOutputGoesOnWithoutASecondHeader() {
        String flags = STREAMING.replace("--output @out", "");
        String whole = here.run(flags).out();
        String first = here.run(flags + CHECKPOINTS, after(3000)).out();
        assertThat(first).isNotEmpty().isNotEqualTo(whole);
        assertThat(first + here.run(flags + CHECKPOINTS).out()).isEqualTo(whole);
        assertThat(here.run(flags + CHECKPOINTS).lines()).isEmpty();
    }

    @Test
    void theRunMayBeMovedTouchedAndSpeltAnotherWay(@TempDir Path elsewhere) throws IOException {
        Unbroken unbroken = here.unbroken(STREAMING);
        here.run(STREAMING + CHECKPOINTS, after(3000));
        var there = new Workspace(Files.move(here.folder(), elsewhere.resolve("moved")));
        Files.copy(there.path("in.csv"), there.path("copy.csv"));
        Outcome resumed = there.run(STREAMING.replace("in.csv", "copy.csv").replace(":1m", ":60s") + CHECKPOINTS
                + " --zone UTC --checkpoint-every 1h");
        assertThat(resumed.err()).startsWith("Resumed after 3,000 rows");
        assertThat(there.bytes("out")).isEqualTo(unbroken.out());
        assertThat(there.bytes("late")).isEqualTo(unbroken.late());
    }

    @Test
    void aMendedRowLetsTheRunGoOnIfTheRowsBeforeItStay() throws IOException {
        String head = Events.csv(ROWS, 8, 1);
        String mended = head + "1700007000,k1,5,x\n1700007100,k2,6,y\n";
        Files.writeString(here.path("in.csv"), mended);
        Unbroken unbroken = here.unbroken(STREAMING);
        Files.writeString(here.path("in.csv"), head + "1700007000,k1,five,x\n");
        here.run(STREAMING + CHECKPOINTS, after(3000));
        assertThat(here.run(STREAMING + CHECKPOINTS).err()).contains("\"five\" is not a number");

        Files.writeString(here.path("in.csv"), mended.replace(",n6998\n", ",n6999\n"));
        here.run(STREAMING + CHECKPOINTS).failsWith(1, "changed within the 7,000 rows");
        Files.writeString(here.path("in.csv"), mended);
        Outcome resumed = here.run(STREAMING + CHECKPOINTS);
        assertThat(resumed.err()).startsWith("Resumed after 7,000 rows");
        here.assertEndedAs(unbroken, resumed);
    }

    @Test
    void aBadRowBeforeTheFirstCheckpointBindsNothing() throws IOException {
        Files.writeString(here.path("in.csv"), "soon,k1,5,x\n", APPEND);
        here.run(STREAMING + CHECKPOINTS + " --checkpoint-every 1h").failsWith(1, "\"soon\"");
        assertThat(here.newest()).isZero();
    }
}
