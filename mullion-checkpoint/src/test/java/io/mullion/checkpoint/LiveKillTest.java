package io.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.LiveJob;
import io.mullion.LiveOptions;
import io.mullion.Pipeline;
import io.mullion.Position;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills a live job while it both counts numbers and writes a checkpoint. */
@Tag("slow")
@Timeout(300)
class LiveKillTest {
    private static final int KEYS = 100_000;

    private final Pipeline pipeline = Pipeline.create();
    private final Input<Long> input = pipeline.input("numbers");
    private final List<Long> counts = new ArrayList<>();

    LiveKillTest() {
        for (int days = 1; days <= 2; days++) {
            input.keyBy(number -> number % KEYS)
                    .window(TumblingEventTimeWindows.of(Duration.ofDays(days)))
                    .aggregate(Aggregates.count())
                    .forEach(counts::add);
        }
    }

    private static JobOptions in(Path folder) {
        return JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder));
    }

    public static void main(String[] args) throws InterruptedException {
        var test = new LiveKillTest();
        LiveOptions often = LiveOptions.defaults().withCheckpointEvery(Duration.ofMillis(200));
        try (LiveJob job = test.pipeline.startLive(in(Path.of(args[0])), often)) {
            long first = Long.parseLong(job.position().getOrDefault("next", "0"));
            for (long next = first; next < first + 100_000_000; next++) {
                job.push(test.input, next, 0, new Position("next", Long.toString(next + 1)));
            }
        }
    }

    @Test
    void eachKillLeavesExactlyTheElementsBeforeAPosition(@TempDir Path folder) throws Exception {
        Random random = new Random(1);
        long newest = 0;
        for (int torn = 0; torn < 4; ) {
            Process process = ChildJvm.start(LiveKillTest.class, folder);
            try {
                await(process, folder.resolve("checkpoint-" + (newest + 1)));
                // The second window sets keys aside only when elements change them during a checkpoint.
                await(process, folder.resolve("unfinished-3"));
                Thread.sleep(random.nextInt(20));
            } finally {
                process.destroyForcibly().waitFor();
            }
            torn += Files.exists(folder.resolve("unfinished")) ? 1 : 0;
            newest = Long.parseLong(CheckpointFolder.newest(folder)
                    .file()
                    .getFileName()
                    .toString()
                    .substring("checkpoint-".length()));
            assertExact(folder);
        }
    }

    private static void await(Process process, Path file) throws InterruptedException {
        while (!Files.exists(file)) {
            assertThat(process.isAlive()).isTrue();
            Thread.sleep(1);
        }
    }

    private void assertExact(Path folder) {
        counts.clear();
        long next;
        try (Job job = pipeline.start(in(folder))) {
            next = Long.parseLong(job.position().get("next"));
            job.finish();
        }
        List<Long> expected = new ArrayList<>();
        for (int window = 0; window < 2; window++) {
            for (long key = 0; key < Math.min(next, KEYS); key++) {
                expected.add(next / KEYS + (key < next % KEYS ? 1 : 0));
            }
        }
        assertThat(counts).isEqualTo(expected);
    }
}
