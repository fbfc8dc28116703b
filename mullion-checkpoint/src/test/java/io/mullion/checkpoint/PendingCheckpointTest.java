package io.mullion.checkpoint;

import static io.mullion.checkpoint.Sums.ms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.PendingCheckpoint;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.state.CheckpointException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PendingCheckpointTest {
    private static final Executor HERE = Runnable::run;
    private static final Executor ELSEWHERE = task -> new Thread(task).start();
    private static final Map<String, String> FIRST = Map.of("at", "1");
    private static final Map<String, String> SECOND = Map.of("at", "2");

    @TempDir
    Path folder;

    private final Sums sums = Sums.tumbling();

    private void pushKeys(Job job, int keys, long time) {
        for (int key = 0; key < keys; key++) {
            sums.push(job, "k" + key, 1, time);
        }
    }

    private static List<String> sumsOf(int keys, int sum) {
        return IntStream.range(0, keys)
                .mapToObj(key -> "k" + key + "[0,10)=" + sum)
                .toList();
    }

    private List<String> restored(Map<String, String> position) {
        sums.results.clear();
        try (Job job = sums.start(folder)) {
            assertThat(job.position()).isEqualTo(position);
            job.finish();
        }
        return sums.results;
    }

    private List<String> names() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    private void addSecondWindow() {
        sums.input.keyBy(Reading::key).countWindow(1000).aggregate(Aggregates.count());
    }

    @Test
    void itCountsOnlyOnceTheExecutorHasStoredIt() {
        ArrayDeque<Runnable> tasks = new ArrayDeque<>();
        try (Job job = sums.start(folder)) {
            pushKeys(job, 100, 1);
            PendingCheckpoint pending = job.beginCheckpoint(FIRST, tasks::add);
            pushKeys(job, 200, 1);

            assertThat(pending.advance(Duration.ofDays(1))).isFalse();
            assertThat(job.position()).isEmpty();
            assertThat(folder.resolve("unfinished")).doesNotExist();

            while (!tasks.isEmpty()) {
                tasks.remove().run();
            }
            assertThat(pending.advance(Duration.ZERO)).isTrue();
            assertThat(job.position()).isEqualTo(FIRST);
        }
        assertThat(restored(FIRST)).isEqualTo(sumsOf(100, 1));
    }

    @Test
    void aSlowDiskHoldsBackTheSweepAndThenTheJob() throws Exception {
        CountDownLatch disk = new CountDownLatch(1);
        Executor slow = task -> ELSEWHERE.execute(() -> {
            try {
                disk.await();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            task.run();
        });
        try (Job job = sums.start(folder)) {
            // They come to more than the 8 MB that may wait.
            pushKeys(job, 200_000, 1);
            PendingCheckpoint pending = job.beginCheckpoint(FIRST, slow);
            assertThat(pending.advance(Duration.ofDays(1))).isFalse();

            Thread pusher = new Thread(() -> pushKeys(job, 200_000, 1));
            pusher.start();
            while (pusher.isAlive() && pusher.getState() != Thread.State.WAITING) {
                Thread.sleep(1);
            }
            boolean waits = pusher.isAlive();
            disk.countDown();
            pusher.join();
            assertThat(waits).isTrue();
            pending.finish();
        }
        assertThat(restored(FIRST)).isEqualTo(sumsOf(200_000, 1));
    }

    /** The keys of a window's end share an array, whose holes are closed when it is full. */
    @Test
    void keysKeepTheirOrderWhenMostOthersLeaveTheirWakeUp() {
        List<String> expected = new ArrayList<>();
        try (Job job = sums.start(folder)) {
            pushKeys(job, 1000, 15);
            IntStream.range(0, 1000).forEach(key -> expected.add("k" + key + "[10,20)=1"));
            PendingCheckpoint pending = job.beginCheckpoint(FIRST, HERE);
            pushKeys(job, 900, 1);
            IntStream.range(0, 2000).forEach(key -> sums.push(job, "new" + key, 1, 15));
            pending.finish();
        }
        assertThat(restored(FIRST)).isEqualTo(expected);
    }

    @Test
    @SuppressWarnings("try") // One of the ends is to close it early.
    void aJobThatClosesFinishesOrFailsMeanwhileLeavesTheOneBefore() throws IOException {
        addSecondWindow();
        sums.input.filter(reading -> 1 / reading.value() > 0);
        try (Job job = sums.start(folder)) {
            pushKeys(job, 5000, 1);
            job.checkpoint(FIRST);
        }
        for (String end : List.of("close", "finish", "fail")) {
            try (Job job = sums.start(folder)) {
                PendingCheckpoint pending = job.beginCheckpoint(SECOND, ELSEWHERE);
                pushKeys(job, 4000, 1);
                pending.advance(Duration.ZERO);
                switch (end) {
                    case "close" -> job.close();
                    case "finish" -> job.finish();
                    default ->
                        assertThatThrownBy(() -> sums.push(job, "k1", 0, 1)).isInstanceOf(JobFailedException.class);
                }
                assertThatThrownBy(pending::finish).isInstanceOf(IllegalStateException.class);
            }
            assertThat(names()).containsExactly("checkpoint-1", "lock");
            assertThat(restored(FIRST)).isEqualTo(sumsOf(5000, 1));
        }
    }

    @Test
    void aKeyThatCannotBeStoredFailsTheCheckpointAndNotItsElement() {
        Object unstorable = new Thread();
        sums.input
                .keyBy(reading -> reading.time() < 0 ? unstorable : reading.key())
                .window(TumblingEventTimeWindows.of(ms(10)))
                .aggregate(Aggregates.count());
        sums.input.keyBy(Reading::key).countWindow(1000).aggregate(Aggregates.count());
        try (Job job = sums.start(folder)) {
            pushKeys(job, 100, 1);
            sums.push(job, "odd", 1, -5);
            PendingCheckpoint pending = job.beginCheckpoint(FIRST, ELSEWHERE);
            job.advanceWatermark(sums.input, -1);
            pushKeys(job, 50, 1);

            for (int attempt = 0; attempt < 2; attempt++) {
                assertThatThrownBy(pending::finish)
                        .isInstanceOf(CheckpointException.class)
                        .hasMessageContainingAll("java.lang.Thread", "Earlier checkpoints are unharmed");
            }
            assertThat(job.position()).isEmpty();
            pushKeys(job, 100, 1);
            job.checkpoint(SECOND);
        }
        try (Job job = sums.start(folder)) {
            assertThat(job.stats().liveKeys()).isEqualTo(100 + 100 + 101);
        }
    }

    @Test
    void anExecutorThatRefusesFailsTheCheckpoint() {
        try (Job job = sums.start(folder)) {
            pushKeys(job, 100, 1);
            Executor refusing = task -> {
                throw new RejectedExecutionException("shut down");
            };
            assertThatThrownBy(() -> job.beginCheckpoint(FIRST, refusing).finish())
                    .isInstanceOf(CheckpointException.class)
                    .hasMessageContaining("shut down");
            job.checkpoint(SECOND);
        }
        assertThat(restored(SECOND)).isEqualTo(sumsOf(100, 1));
    }

    @Test
    void aFurtherCheckpointFinishesItFirst() throws IOException {
        try (Job job = sums.start(folder)) {
            pushKeys(job, 100, 1);
            PendingCheckpoint pending = job.beginCheckpoint(FIRST, ELSEWHERE);
            pushKeys(job, 100, 1);
            job.checkpoint(SECOND);

            assertThat(pending.advance(Duration.ZERO)).isTrue();
            assertThat(job.position()).isEqualTo(SECOND);
        }
        assertThat(restored(SECOND)).isEqualTo(sumsOf(100, 2));
        Files.delete(folder.resolve("checkpoint-2"));
        assertThat(restored(FIRST)).isEqualTo(sumsOf(100, 1));
    }

    @Test
    void partsThatACrashLeftAsideGoIntoNoCheckpoint() throws IOException {
        addSecondWindow();
        for (int part = 0; part < 5; part++) {
            Files.writeString(folder.resolve("unfinished-" + part), "left");
        }
        try (Job job = sums.start(folder)) {
            pushKeys(job, 5000, 1);
            PendingCheckpoint pending = job.beginCheckpoint(FIRST, HERE);
            pushKeys(job, 4000, 1);
            assertThat(names()).containsExactly("lock", "unfinished", "unfinished-2", "unfinished-3");
            pending.finish();
        }
        assertThat(names()).containsExactly("checkpoint-1", "lock");
        assertThat(restored(FIRST)).isEqualTo(sumsOf(5000, 1));
    }
}
