package io.mullion.checkpoint;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.LiveJob;
import io.mullion.LiveOptions;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.time.WatermarkStrategy;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Silences and untrusted timestamps across restores. Elements are their own timestamps, counted for each hundred. */
class WatermarksResumeTest {
    private final List<String> out = new CopyOnWriteArrayList<>();
    private final WatermarkStrategy<Long> times =
            WatermarkStrategy.<Long>forMonotonousTimestamps().withTimestampAssigner((time, none) -> time);
    private final WatermarkStrategy<Long> both = times.withIdleAdvance(ofMillis(30))
            .withMaxJump(ofMillis(200), (element, time, trusted) -> out.add(time + " from " + trusted));
    private Input<Long> input;

    @TempDir
    Path folder;

    private Pipeline define(WatermarkStrategy<Long> strategy) {
        var pipeline = Pipeline.create();
        input = pipeline.input("times", strategy);
        input.windowAll(TumblingEventTimeWindows.of(ofMillis(100)))
                .aggregate(Aggregates.count())
                .forEachFiring(f -> out.add(f.window().getStart() + "=" + f.value()));
        return pipeline;
    }

    private JobOptions in(String name) {
        return JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder.resolve(name)));
    }

    @Test
    void restoredJobGivesWhatAnUnbrokenOneDoesAtEachStep() {
        for (int seed = 0; seed < 6; seed++) {
            assertThat(play(seed, true)).as("seed %d", seed).isEqualTo(play(seed, false));
        }
    }

    private List<String> play(int seed, boolean restoring) {
        out.clear();
        var random = new Random(seed * 7919L);
        Pipeline pipeline = define(both);
        JobOptions options = restoring ? in("seed" + seed) : JobOptions.defaults();
        Job job = pipeline.start(options);
        long clock = 0;
        for (int step = 0; step < 25; step++) {
            if (random.nextBoolean()) {
                clock += random.nextInt(90);
                job.advanceClock(clock);
            } else {
                job.push(input, clock + random.nextInt(random.nextBoolean() ? 50 : 1000));
            }
            out.add("step");
            if (restoring) {
                job.checkpoint(Map.of());
                job.close();
                job = pipeline.start(options);
            }
        }
        job.finish();
        return new ArrayList<>(out);
    }

    @Test
    void timeBetweenTwoLiveRunsIsNoSilence() throws Exception {
        Pipeline pipeline = define(times.withIdleAdvance(ofMillis(30)));
        var clock = new AtomicLong(5000);
        var live = LiveOptions.defaults().withClock(() -> Instant.ofEpochMilli(clock.get()));
        try (LiveJob job = pipeline.startLive(in("live"), live)) {
            job.push(input, 10L);
            job.catchUp();
            clock.addAndGet(40);
            job.catchUp();
        }
        clock.addAndGet(1_000_000);
        try (LiveJob job = pipeline.startLive(in("live"), live)) {
            job.catchUp();
            clock.addAndGet(49);
            job.catchUp();
            assertThat(out).isEmpty();
            clock.addAndGet(1);
            job.catchUp();
            assertThat(out).containsExactly("0=1");
        }
    }

    @Test
    void stateOfAnotherKindOfGeneratorIsRefused() {
        try (Job job = define(both).start(in("other"))) {
            job.checkpoint(Map.of());
        }
        for (var other : List.of(times.withIdleness(ofMillis(1)), times.withMaxJump(ofMillis(1)))) {
            assertThatThrownBy(() -> define(other).start(in("other")))
                    .hasMessageContaining("its watermark strategy differs");
        }
    }
}
