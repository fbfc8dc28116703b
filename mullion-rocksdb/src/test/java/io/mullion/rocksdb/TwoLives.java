package io.mullion.rocksdb;

import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.JobOptions;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.state.CheckpointException;
import java.nio.file.Path;
import java.util.Map;

/** Takes two checkpoints, restores the last, and prints the results or the failure. */
final class TwoLives {
    static final String RESULTS = "[a 10 5, b 10 2]";

    private TwoLives() {}

    /** Takes the state folder, or nothing for the heap. */
    public static void main(String[] args) {
        JobOptions host = args.length == 0 ? JobOptions.defaults() : Rig.onDisk(Path.of(args[0]), 1);
        Path checkpoints = Path.of(System.getProperty("checkpoints", "checkpoints"));
        try {
            System.out.print(run(host.withCheckpoints(CheckpointFolder.at(checkpoints, 1))));
        } catch (CheckpointException | JobFailedException e) {
            System.out.print(e.getMessage());
        }
    }

    private static String run(JobOptions options) {
        Rig rig = Rig.sums();
        try (Job job = rig.pipeline.start(options)) {
            job.push(rig.input, new Event("a", 1), 0);
            job.push(rig.input, new Event("b", 2), 0);
            job.checkpoint(Map.of());
            job.push(rig.input, new Event("a", 4), 0);
            job.checkpoint(Map.of());
        }
        rig.pipeline.start(options).finish();
        return rig.results.toString();
    }
}
