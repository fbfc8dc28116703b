package io.mullion.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.PendingCheckpoint;
import io.mullion.checkpoint.CheckpointFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Kills a job that always has a checkpoint under way, and of whose keys some are dirty and most are on disk. */
@Tag("slow")
@Timeout(300)
class KillTest {
    private static final int KEYS = 20_000;
    private static final String STORED = "stored";

    private static JobOptions in(Path folder) {
        return Rig.onDisk(folder, 2_000_000).withCheckpoints(CheckpointFolder.at(folder));
    }

    private static long next(Job job) {
        return Long.parseLong(job.position().getOrDefault("next", "0"));
    }

    /** Every other element is for one of a few keys, which thus change before a step has written them. */
    private static long keyOf(long number) {
        return number / 2 % (number % 2 == 0 ? KEYS : 100);
    }

    public static void main(String[] args) {
        Rig rig = Rig.sums();
        Executor disk = Executors.newSingleThreadExecutor();
        try (Job job = rig.pipeline.start(in(Path.of(args[0])))) {
            for (long number = next(job), end = number + 10_000_000; number < end; ) {
                PendingCheckpoint pending = job.beginCheckpoint(Map.of("next", Long.toString(number)), disk);
                do {
                    for (int i = 0; i < 500; i++) {
                        job.push(rig.input, new Event(keyOf(number++), 1), 0);
                    }
                } while (!pending.advance(Duration.ZERO));
                System.out.println(STORED);
            }
        }
        System.exit(1);
    }

    @Test
    void eachKillLeavesExactlyTheElementsBeforeAPosition(@TempDir Path folder) throws Exception {
        Random random = new Random(1);
        long before = 0;
        for (int life = 0; life < 5; life++) {
            Process process = ChildJvm.start(List.of(), KillTest.class, folder);
            try {
                assertThat(process.inputReader().lines().filter(STORED::equals).limit(4))
                        .hasSize(4);
                Thread.sleep(random.nextInt(200));
            } finally {
                process.destroyForcibly().waitFor();
            }

            Rig rig = Rig.sums();
            long next;
            try (Job job = rig.pipeline.start(in(folder))) {
                next = next(job);
                job.finish();
            }
            long[] counts = new long[KEYS];
            LongStream.range(0, next).forEach(number -> counts[(int) keyOf(number)]++);
            List<String> expected = LongStream.range(0, Math.min(next / 2, KEYS))
                    .mapToObj(key -> key + " 10 " + counts[(int) key])
                    .toList();
            assertThat(next).isGreaterThan(before);
            assertThat(rig.results).isEqualTo(expected);
            before = next;
        }
    }
}
