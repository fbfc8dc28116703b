package io.mullion.checkpoint;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.DataStream;
import io.mullion.Input;
import io.mullion.JobFailedException;
import io.mullion.JobOptions;
import io.mullion.LiveJob;
import io.mullion.LiveOptions;
import io.mullion.Pipeline;
import io.mullion.Position;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.time.WatermarkStrategy;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Eight producers replay from their positions, while their job is suspended and crashes again and again. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LiveResumeTest {
    private static final int PRODUCERS = 8;
    private static final long EACH = 2000;
    private static final int KEYS = 7;
    private static final int WINDOW = 50;
    private static final int BREAKS = 8;

    private final Pipeline pipeline = Pipeline.create();
    private final List<Input<Long>> inputs = new ArrayList<>();

    /** It moves with each element, so that checkpoints fall in the middle of the queue. */
    private final AtomicLong clock = new AtomicLong();

    /** A sink with transactions: results count once a checkpoint after them is on disk. */
    private final List<String> pending = new ArrayList<>();

    private final List<String> committed = new ArrayList<>();
    private CountDownLatch untilBreak;
    private boolean crashing;

    LiveResumeTest() {
        DataStream<Long> all = null;
        for (int i = 0; i < PRODUCERS; i++) {
            Input<Long> input = pipeline.input(
                    "source " + i,
                    WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((time, old) -> time));
            inputs.add(input);
            all = all == null ? input : all.union(input);
        }
        all.keyBy(time -> time % KEYS)
                .window(TumblingEventTimeWindows.of(ofMillis(WINDOW)))
                .aggregate(Aggregates.sumLong(time -> time + 1))
                .forEachFiring(f -> pending.add(f.key() + "@" + f.window().getStart() + "=" + f.value()));
        all.forEach(time -> {
            clock.incrementAndGet();
            untilBreak.countDown();
            if (crashing && untilBreak.getCount() == 0) {
                throw new IOException("crash");
            }
        });
    }

    /** Returns the position that it has reached when it has no more elements, or the job takes no more. */
    private static FutureTask<Long> produce(LiveJob job, Input<Long> input) {
        long first = position(job, input);
        FutureTask<Long> producer = new FutureTask<>(() -> {
            for (long time = first; time < EACH; time++) {
                try {
                    job.push(input, time, new Position(input.name(), Long.toString(time + 1)));
                } catch (IllegalStateException | JobFailedException refused) {
                    return time;
                }
            }
            return EACH;
        });
        new Thread(producer).start();
        return producer;
    }

    private static long position(LiveJob job, Input<Long> input) {
        return Long.parseLong(job.position().getOrDefault(input.name(), "0"));
    }

    private static List<Long> reached(List<FutureTask<Long>> producers) throws Exception {
        List<Long> positions = new ArrayList<>();
        for (FutureTask<Long> producer : producers) {
            positions.add(producer.get());
        }
        return positions;
    }

    private static List<String> expected() {
        Map<String, Long> sums = new HashMap<>();
        for (long time = 0; time < EACH; time++) {
            sums.merge(time % KEYS + "@" + (time - time % WINDOW), PRODUCERS * (time + 1), Long::sum);
        }
        return sums.entrySet().stream().map(Object::toString).toList();
    }

    @Test
    void everyElementCountsExactlyOnce(@TempDir Path folder) throws Exception {
        JobOptions options = JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder));
        LiveOptions live = LiveOptions.defaults()
                .withQueueCapacity(64)
                .withClock(() -> Instant.ofEpochMilli(clock.get()))
                .withCheckpointEvery(ofMillis(500))
                .withAfterCheckpoint(position -> {
                    committed.addAll(pending);
                    pending.clear();
                });
        Random random = new Random(1);
        long left = PRODUCERS * EACH;
        // On a busy machine a job may get far before it is suspended.
        for (int run = 0; run < BREAKS && left > 0; run++) {
            crashing = run % 2 == 0;
            untilBreak = new CountDownLatch((int) Math.min(left, 600 + random.nextInt(600)));
            try (LiveJob job = pipeline.startLive(options, live)) {
                var producers =
                        inputs.stream().map(input -> produce(job, input)).toList();
                untilBreak.await();
                if (crashing) {
                    assertThatThrownBy(job::await).hasRootCauseMessage("crash");
                    reached(producers);
                    pending.clear();
                } else {
                    job.suspend();
                    assertThat(inputs.stream().map(input -> position(job, input)))
                            .containsExactlyElementsOf(reached(producers));
                }
                left = inputs.stream()
                        .mapToLong(input -> EACH - position(job, input))
                        .sum();
            }
        }
        crashing = false;
        try (LiveJob job = pipeline.startLive(options, live)) {
            assertThat(reached(inputs.stream().map(input -> produce(job, input)).toList()))
                    .containsOnly(EACH);
            job.drain();
            assertThat(job.stats().elements()).isEqualTo(PRODUCERS * EACH);
        }
        assertThat(committed).containsExactlyInAnyOrderElementsOf(expected());
    }
}
