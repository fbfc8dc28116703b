package io.mullion.conformance;

import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.rocksdb.RocksDbBackend;
import java.nio.file.Path;
import java.util.Map;

/** A job that now and then goes on from a checkpoint. For some seeds it is on RocksDB, with a cache of one key. */
final class RandomlyRestartedJob implements AutoCloseable {
    private final Pipeline pipeline;
    private final JobOptions options;
    private final Dice dice;
    private Job job;

    RandomlyRestartedJob(Pipeline pipeline, Path folder, long seed) {
        Path own = folder.resolve("seed-" + seed);
        JobOptions heap = JobOptions.defaults().withCheckpoints(CheckpointFolder.at(own.resolve("checkpoints")));
        this.pipeline = pipeline;
        this.options = Seeds.isOneIn(7, seed) ? heap.withStateBackend(RocksDbBackend.at(own, 1)) : heap;
        this.dice = new Dice(~seed);
        this.job = pipeline.start(options);
    }

    /** Returns the job, restored about once in so many calls. */
    Job job(int oneIn) {
        if (dice.below(oneIn) == 0) {
            job.checkpoint(Map.of());
            job.close();
            job = pipeline.start(options);
        }
        return job;
    }

    Job job() {
        return job;
    }

    @Override
    public void close() {
        job.close();
    }
}
