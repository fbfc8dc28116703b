package io.mullion.connect;

import static io.mullion.connect.Counting.IN_ORDER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.DataStream;
import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.connect.file.FileSink;
import io.mullion.state.CheckpointException;
import io.mullion.time.TimestampAssigner;
import io.mullion.time.WatermarkStrategy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class RunnerTest {
    @TempDir
    Path folder;

    private JobOptions options() {
        return Counting.in(folder.resolve("ck"));
    }

    @Test
    void theStepsComeInTheirOrder() {
        List<String> steps = new ArrayList<>();
        for (int run = 0; run < 2; run++) {
            var connect = Connect.to(Pipeline.create());
            var source = new ScriptedSource("a@1 a@10");
            connect.write("out", Counting.count(connect.read("in", source, IN_ORDER)), new Sink<>() {
                int written;

                @Override
                public void open(ConnectorContext context) {
                    steps.add("open " + context.position());
                }

                @Override
                public void write(String result, long timestamp) {
                    written++;
                    steps.add(result + " at " + timestamp);
                }

                @Override
                public Map<String, String> prepare() {
                    steps.add("prepare");
                    return Map.of("n", Integer.toString(written));
                }

                @Override
                public void commit(Map<String, String> position) {
                    assertThat(CheckpointFolder.newest(folder.resolve("ck")).position())
                            .containsEntry("sink/out/n", position.get("n"));
                    steps.add("commit " + position + " before the source's " + source.commits.size());
                }

                @Override
                public void finish() {
                    steps.add("finish");
                }

                @Override
                public void close() {
                    steps.add("close");
                }
            });
            connect.run(options());
            assertThat(source.closed).isTrue();
        }
        assertThat(steps)
                .containsExactly(
                        "open {}",
                        "a 0-10 1 at 9",
                        "prepare",
                        "commit {n=1} before the source's 0",
                        "a 10-20 1 at 19",
                        "finish",
                        "prepare",
                        "commit {n=2} before the source's 1",
                        "close",
                        "open {n=2}",
                        "commit {n=2} before the source's 0",
                        "close");
    }

    /** Throws when its fuse has burnt down, at any call of the runner. */
    private record Crashing(Sink<String> sink, Runnable fuse) implements Sink<String> {
        @Override
        public void open(ConnectorContext context) throws Exception {
            sink.open(context);
            context.requestCheckpoint();
            fuse.run();
        }

        @Override
        public void write(String result, long timestamp) throws Exception {
            sink.write(result, timestamp);
            fuse.run();
        }

        @Override
        public Map<String, String> prepare() throws Exception {
            Map<String, String> position = sink.prepare();
            fuse.run();
            return position;
        }

        @Override
        public void commit(Map<String, String> position) throws Exception {
            fuse.run();
            sink.commit(position);
        }

        @Override
        public void finish() throws Exception {
            sink.finish();
            fuse.run();
        }

        @Override
        public void close() throws Exception {
            sink.close();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void twoSourcesAndTwoSinksAreExactThroughCrashesAndStops(int seed) throws IOException {
        var random = new Random(seed);
        Map<String, Integer> counts = new TreeMap<>();
        String[][] scripts = {new String[20], new String[40]};
        for (String[] script : scripts) {
            int[] times = new int[3];
            for (int line = 0; line < script.length; line++) {
                int partition = random.nextInt(3);
                int time = times[partition] += random.nextInt(15);
                String key = "k" + random.nextInt(3);
                script[line] = "0: 1: 2: " + partition + ": " + key + "@" + time;
                counts.merge(key + " " + time / 10 * 10 + "-" + (time / 10 * 10 + 10), 1, Integer::sum);
            }
        }
        int lives = 0;
        for (boolean finished = false; !finished; lives++) {
            int[] left = {1 + random.nextInt(40), 1 + random.nextInt(12)};
            Runnable fuse = () -> {
                if (--left[0] == 0) {
                    throw new IllegalStateException("crash");
                }
            };
            var connect = Connect.to(Pipeline.create()).stopWhen(() -> --left[1] == 0);
            var first = new ScriptedSource(scripts[0]);
            first.beforePoll = fuse;
            var results = Counting.count(connect.read("first", first, IN_ORDER)
                    .union(connect.read("second", new ScriptedSource(scripts[1]), IN_ORDER)));
            for (String name : List.of("x", "y")) {
                connect.write(name, results, new Crashing(FileSink.lines(folder.resolve(name), line -> line), fuse));
            }
            try (ConnectedJob job = connect.start(options())) {
                if (job.readToEnd()) {
                    job.finish();
                }
                finished = job.isFinished();
            } catch (CancellationException e) {
                assertThat(e).hasMessage("Stopped while checking the files.");
            } catch (IllegalStateException | JobFailedException e) {
                assertThat(e).hasMessageContaining("crash");
            }
        }
        assertThat(lives).isGreaterThan(4);
        List<String> expected = counts.entrySet().stream()
                .map(each -> each.getKey() + " " + each.getValue())
                .toList();
        assertThat(Files.readAllLines(folder.resolve("x"))).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(Files.readAllLines(folder.resolve("y"))).containsExactlyInAnyOrderElementsOf(expected);
    }

    private static Source<String> endless() {
        return new Source<>() {
            @Override
            public void open(ConnectorContext context) {}

            @Override
            public Status poll(Batch<String> batch, Duration wait) {
                return Status.CAUGHT_UP;
            }

            @Override
            public Map<String, String> position() {
                return Map.of();
            }
        };
    }

    @Test
    void anotherThreadsStopReturnsAfterTheLastCheckpointAndFreesTheFolder() throws Exception {
        var running = new CountDownLatch(1);
        Connect connect = Counting.of(endless(), IN_ORDER).connect.stopWhen(() -> {
            running.countDown();
            return false;
        });
        var run = CompletableFuture.runAsync(() -> connect.run(options()));
        running.await();
        connect.stop();
        try (ConnectedJob next = Counting.of(endless(), IN_ORDER).connect.start(options())) {
            assertThat(next.job().restoreReport().isFromCheckpoint()).isTrue();
        }
        run.get();
    }

    @Test
    void checkpointsComeOnTheIntervalButNotWhileNothingChanges() {
        var source = new ScriptedSource(".", ".");
        var rounds = new AtomicInteger();
        Counting.of(source, IN_ORDER)
                .connect
                .checkpointEvery(Duration.ofMillis(1))
                .run(options());
        assertThat(source.commits).containsExactly("1", "2", "2");

        Path other = folder.resolve("other");
        Counting.of(endless(), IN_ORDER)
                .connect
                .checkpointEvery(Duration.ofMillis(1))
                .stopWhen(() -> rounds.incrementAndGet() == 4)
                .run(Counting.in(other));
        assertThat(CheckpointFolder.newest(other).file()).hasFileName("checkpoint-1");
    }

    @Test
    void listsAndSingleElementsKeepTheirOrderAndTimestamps() {
        List<String> seen = new ArrayList<>();
        var connect = Connect.to(Pipeline.create());
        var input = connect.read(
                "in",
                new Source<String>() {
                    @Override
                    public void open(ConnectorContext context) {}

                    @Override
                    public Status poll(Batch<String> batch, Duration wait) {
                        batch.add("a", 1);
                        batch.addAll(List.of("b", "c"));
                        batch.add("d", 4);
                        return Status.END;
                    }

                    @Override
                    public Map<String, String> position() {
                        return Map.of();
                    }
                },
                WatermarkStrategy.noWatermarks());
        connect.write(
                "out", input, (each, time) -> seen.add(each + (time == TimestampAssigner.NO_TIMESTAMP ? "" : time)));
        connect.run(JobOptions.defaults());
        assertThat(seen).containsExactly("a1", "b", "c", "d4");
    }

    @Test
    void aStopDuringTheStartIsNoFailure() {
        for (int run = 0; run < 2; run++) {
            var connect = Connect.to(Pipeline.create()).logTo((level, message) -> {});
            connect.write(
                    "out",
                    connect.read("in", new ScriptedSource("a@1", "a@2"), IN_ORDER),
                    FileSink.lines(folder.resolve("out"), line -> line));
            connect.stop();
            connect.run(options());
            assertThat(folder.resolve("out")).hasContent("a@1");
        }
    }

    @Test
    void anInterruptEndsTheRun() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> Counting.of(endless(), IN_ORDER).connect.run(JobOptions.defaults()))
                .isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void aRunThatReadsOnceLeavesWindowsOpenAndNeedsAFolder() {
        Counting.of(new ScriptedSource("a@1 .", ".", "never@0"), IN_ORDER)
                .connect
                .once()
                .run(options());
        Counting next = Counting.of(new ScriptedSource("", "", "a@2 a@10"), IN_ORDER);
        next.connect.once().run(options());
        assertThat(next.results).containsExactly("a 0-10 2");
        assertThatThrownBy(() -> Counting.of(endless(), IN_ORDER).connect.once().run(JobOptions.defaults()))
                .hasMessageContaining("withCheckpoints");
    }

    private static final WatermarkStrategy<String> FUSSY = IN_ORDER.withTimestampAssigner((element, time) -> {
        if (element.startsWith("timeless")) {
            throw new DateTimeException("no time");
        }
        return time;
    });

    @Test
    void badElementsGoToTheirSinkInOrderAndAreCountedAcrossRuns() {
        List<Object> bad = new ArrayList<>();
        String line = "a@1 @2 timeless@99 ?x a@3";
        for (int run = 1; run <= 2; run++) {
            Counting counting = Counting.of(
                    new ScriptedSource(Collections.nCopies(run, line).toArray(String[]::new)), FUSSY);
            counting.connect.writeBadElements("bad", (each, time) -> bad.add(each.element()));
            try (ConnectedJob job = (run == 1 ? counting.connect.once() : counting.connect).start(options())) {
                if (job.readToEnd()) {
                    job.finish();
                }
                assertThat(job.job().stats().elements()).isEqualTo(5L * run);
                assertThat(job.job().metrics().stream()
                                .filter(metric -> metric.name().equals("mullion.elements.bad"))
                                .map(metric -> metric.value().getAsDouble()))
                        .containsExactly(3.0 * run);
            }
            assertThat(counting.results).isEqualTo(run == 1 ? List.of() : List.of("a 0-10 4"));
        }
        assertThat(bad).containsExactly("@2", "timeless@99", "?x", "@2", "timeless@99", "?x");
    }

    @ParameterizedTest
    @CsvSource({"@2, The key is null", "timeless@9, no time", "?x, unreadable"})
    void withoutTheirSinkTheyFailTheJob(String element, String cause) {
        var source = new ScriptedSource(element);
        assertThatThrownBy(() -> Counting.of(source, FUSSY).connect.run(options()))
                .isInstanceOf(JobFailedException.class)
                .hasMessageContaining(cause);
        assertThat(source.closed).isTrue();
    }

    private Counting reading(String... names) {
        var counting = new Counting();
        DataStream<String> all = null;
        for (String name : names) {
            var input =
                    counting.connect.read(name, new ScriptedSource(name.equals("slow") ? "a@1" : "a@2 a@50"), IN_ORDER);
            all = all == null ? input : all.union(input);
        }
        counting.collect(all);
        counting.connect.once();
        return counting;
    }

    @Test
    void aRenamedSourceIsRefused() {
        reading("old").connect.run(options());
        assertThatThrownBy(() -> reading("new").connect.run(options()))
                .isInstanceOf(CheckpointException.class)
                .hasMessageContainingAll("\"old\"", "\"new\"", "keep the old name");
    }

    @Test
    void whatARemovedSourceHeldBackReachesTheSink() {
        reading("fast", "slow").connect.run(options());
        Counting without = reading("fast");
        without.connect.run(options());
        assertThat(without.results).containsExactly("a 0-10 2");
        assertThat(without.messages).singleElement().asString().contains("\"slow\" is gone");
    }

    @Test
    void aPlainJobsCheckpointIsTakenOverOnlyWithATranslation() {
        var pipeline = Pipeline.create();
        var input = pipeline.input("in", IN_ORDER);
        Counting.count(input);
        try (Job job = pipeline.start(options())) {
            job.push(input, "a@1", 1);
            job.checkpoint(Map.of("line", "1"));
        }
        assertThatThrownBy(() -> Counting.of(endless(), IN_ORDER).connect.run(options()))
                .hasMessageContaining("takeOver");
        Counting counting = Counting.of(new ScriptedSource("a@1", "a@2"), IN_ORDER);
        counting.connect
                .takeOver(job -> Map.of("source/in/next", job.position().get("line")))
                .run(options());
        assertThat(counting.results).containsExactly("a 0-10 2");
    }

    @Test
    void aCheckedFailureNamesItsConnectorAndAllAreClosed() {
        var source = new ScriptedSource("a@1");
        var connect = Connect.to(Pipeline.create());
        connect.write(
                "out",
                connect.read("in", source, IN_ORDER),
                FileSink.lines(folder.resolve("absent/out"), line -> line));
        assertThatThrownBy(() -> connect.run(options())).hasMessageContaining("absent");
        assertThat(source.closed).isTrue();

        var other = Connect.to(Pipeline.create());
        other.write(
                "out",
                other.read("in", new ScriptedSource(), IN_ORDER),
                FileSink.lines(folder.resolve("absent/out"), line -> line));
        assertThatThrownBy(() -> other.run(options()))
                .isInstanceOf(ConnectorException.class)
                .hasMessageContainingAll("sink \"out\"", "no such file");
    }

    @Test
    void mistakesInTheSetUpAreRefused() {
        var connect = Connect.to(Pipeline.create());
        assertThatThrownBy(() -> connect.run(options())).hasMessageContaining("nothing to read");
        assertThatThrownBy(() -> connect.read("a/b", endless(), IN_ORDER)).hasMessageContaining("cannot name");
        var input = connect.read("in", new ScriptedSource(), IN_ORDER);
        assertThatThrownBy(() -> connect.write("IN", input, (each, time) -> {})).hasMessageContaining("already");
        connect.run(options());
        assertThatThrownBy(() -> connect.run(options())).hasMessageContaining("has been started");
    }

    @Test
    void anInputThatNoSourceFeedsIsRefused() {
        var pipeline = Pipeline.create();
        var connect = Connect.to(pipeline);
        var both = connect.read("in", new ScriptedSource("a@1"), IN_ORDER).union(pipeline.input("unfed"));
        connect.write("out", Counting.count(both), (result, time) -> {});
        assertThatThrownBy(() -> connect.run(options()))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("\"unfed\"");
        assertThat(folder.resolve("ck")).doesNotExist();
    }

    @Test
    void aClosedJobHasItsCountsAndTouchesNoSink() throws IOException {
        Path out = folder.resolve("out");
        ConnectedJob closed = null;
        for (int run = 0; run < 2; run++) {
            boolean first = run == 0;
            var source = new ScriptedSource("a@1", "a@2");
            var connect = Connect.to(Pipeline.create()).stopWhen(() -> source.next == 1 && first);
            connect.write("out", connect.read("in", source, IN_ORDER), FileSink.lines(out, line -> line));
            closed = connect.start(options());
            if (first) {
                closed.readToEnd();
            }
            closed.close();
        }
        Files.writeString(out, "a@1\nof the run that has the folder now\n");
        assertThat(closed.job().stats().elements()).isOne();
        assertThatThrownBy(closed::readToEnd)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("closed");
        assertThatThrownBy(closed::finish)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("closed");
        assertThat(out).content().contains("of the run that has the folder now");
    }

    @Test
    void aJobThatHasFinishedSaysWhyItDoesNothing() {
        var first = Counting.of(new ScriptedSource("a@1"), IN_ORDER);
        first.connect.run(options());
        var second = Counting.of(new ScriptedSource("a@1", "a@2"), IN_ORDER);
        second.connect.run(options());
        assertThat(first.messages).isEmpty();
        assertThat(second.results).isEmpty();
        assertThat(second.messages).singleElement().asString().contains("has already finished");
    }
}
