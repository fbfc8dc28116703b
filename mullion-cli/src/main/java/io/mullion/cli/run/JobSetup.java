package io.mullion.cli.run;

import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.cli.resume.StoredFlags;
import io.mullion.cli.spec.RunSpec;
import io.mullion.connect.Connect;
import io.mullion.connect.ConnectedJob;
import io.mullion.rocksdb.RocksDbBackend;
import io.mullion.state.CheckpointException;
import io.mullion.table.row.Key;
import io.mullion.table.row.KeyCodec;
import java.nio.file.Path;

/** Starts a job with the folders that the flags name. Without any, none of their libraries is loaded. */
final class JobSetup {
    /** In the position of a run that has its state on disk. */
    static final String ON_DISK = "state-on-disk";

    private JobSetup() {}

    static ConnectedJob start(Connect connect, Pipeline pipeline, RunSpec spec) {
        String checkpoints = spec.durability().checkpointDir();
        String state = spec.durability().stateDir();
        if (checkpoints == null && state == null) {
            return connect.start(JobOptions.defaults());
        }
        registerTypes(pipeline, spec);
        JobOptions options = JobOptions.defaults();
        if (state != null) {
            options = options.withStateBackend(RocksDbBackend.at(Path.of(state)));
        }
        if (checkpoints == null) {
            return connect.start(options);
        }
        try {
            return connect.start(options.withCheckpoints(CheckpointFolder.at(Path.of(checkpoints))));
        } catch (CheckpointException e) {
            throw StoredFlags.explain(e, spec);
        }
    }

    static void registerTypes(Pipeline pipeline, RunSpec spec) {
        pipeline.registerFormerName(Key.class, "io.mullion.cli.row.Key");
        pipeline.registerType(Key.class, new KeyCodec());
        RunAggregates.of(spec).registerWith(pipeline);
    }
}
