package io.mullion.bench;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.PendingCheckpoint;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.rocksdb.RocksDbBackend;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Counts random keys in one open window on RocksDB, first without checkpoints and then with a second between them, and
 * prints the throughput and the longest pause. Checkpoints get at most half of the job's thread, in steps, as in a live
 * job. Arguments: the number of keys, the bytes of the cache, and a folder.
 */
final class DiskCheckpoints {
    private static final int CHECKPOINTS = 4;
    private static final int BATCH = 100;
    private static final long INTERVAL_NANOS = 1_000_000_000;
    private static final long STEP_NANOS = 2_000_000;

    private final Pipeline pipeline = Pipeline.create();
    private final Input<Long> input = pipeline.input("keys");
    private final SplittableRandom random = new SplittableRandom(42);
    private final int keys;
    private long pushed;
    private long counted;

    /** The longest time in each checkpoint from one batch to the next, without the collector's pauses. */
    private final List<Long> pauses = new ArrayList<>();

    /** The same in the thread's CPU time, which leaves out waits for RocksDB and for a core. */
    private final List<Long> works = new ArrayList<>();

    private DiskCheckpoints(int keys) {
        this.keys = keys;
        input.keyBy(Checksum::mix)
                .window(TumblingEventTimeWindows.of(Duration.ofHours(1)))
                .aggregate(Aggregates.count())
                .forEach(count -> counted += count);
    }

    public static void main(String[] args) throws Exception {
        ExecutorService disk = Executors.newSingleThreadExecutor();
        try (BenchFolder checkpoints = new BenchFolder()) {
            JobOptions onHeap = JobOptions.defaults().withCheckpoints(CheckpointFolder.at(checkpoints.folder));
            JobOptions onDisk = onHeap.withStateBackend(RocksDbBackend.at(Path.of(args[2]), Long.parseLong(args[1])));
            String figures = new DiskCheckpoints(Integer.parseInt(args[0])).measure(onDisk, onHeap, disk);
            System.out.println("mullion checkpoints@rocksdb keys=" + args[0] + " cache-bytes=" + args[1] + figures);
        } finally {
            disk.shutdown();
        }
    }

    private String measure(JobOptions onDisk, JobOptions onHeap, ExecutorService disk) {
        String figures;
        long stored = 0;
        try (Job job = pipeline.start(onDisk)) {
            for (; pushed < keys; pushed++) {
                job.push(input, pushed, 0);
            }
            // The first checkpoint opens the database and loads code.
            checkpoint(job, disk);
            pushFor(job, INTERVAL_NANOS);
            System.gc();
            double without = pushFor(job, 2 * INTERVAL_NANOS);
            long start = System.nanoTime();
            long before = pushed;
            for (int i = 0; i < CHECKPOINTS; i++) {
                pushFor(job, INTERVAL_NANOS);
                stored = pushed;
                checkpoint(job, disk);
            }
            long nanos = System.nanoTime() - start;
            figures = String.format(
                    Locale.ROOT,
                    " without-events/s=%.0f events/s=%.0f checkpoint-ms=%.0f longest-pause-ms=%.1f longest-cpu-ms=%.1f in-first-ms=%.1f",
                    without,
                    (pushed - before) * 1e9 / nanos,
                    (nanos - CHECKPOINTS * INTERVAL_NANOS) / 1e6 / CHECKPOINTS,
                    Collections.max(pauses.subList(1, pauses.size())) / 1e6,
                    Collections.max(works.subList(1, works.size())) / 1e6,
                    pauses.get(0) / 1e6);
        }
        pipeline.start(onHeap).finish();
        if (counted != stored) {
            throw new IllegalStateException("A checkpoint of " + stored + " elements holds " + counted + ".");
        }
        return figures;
    }

    /** Returns the events in a second. */
    private double pushFor(Job job, long nanos) {
        long start = System.nanoTime();
        long before = pushed;
        while (System.nanoTime() - start < nanos) {
            pushBatch(job);
        }
        return (pushed - before) * 1e9 / (System.nanoTime() - start);
    }

    private void pushBatch(Job job) {
        for (int i = 0; i < BATCH; i++) {
            job.push(input, (long) random.nextInt(keys), 0);
        }
        pushed += BATCH;
    }

    private void checkpoint(Job job, ExecutorService disk) {
        long last = System.nanoTime() - JvmMeters.gcNanos();
        long lastCpu = JvmMeters.cpuNanos();
        long longest = 0;
        long longestCpu = 0;
        PendingCheckpoint pending = job.beginCheckpoint(Map.of(), disk);
        long stepped = System.nanoTime();
        for (boolean done = false; !done; ) {
            if (System.nanoTime() - stepped > STEP_NANOS) {
                done = pending.advance(Duration.ofNanos(STEP_NANOS));
                stepped = System.nanoTime();
            }
            pushBatch(job);
            long now = System.nanoTime() - JvmMeters.gcNanos();
            longest = Math.max(longest, now - last);
            last = now;
            long cpu = JvmMeters.cpuNanos();
            longestCpu = Math.max(longestCpu, cpu - lastCpu);
            lastCpu = cpu;
        }
        pauses.add(longest);
        works.add(longestCpu);
    }
}
