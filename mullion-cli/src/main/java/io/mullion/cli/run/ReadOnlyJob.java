package io.mullion.cli.run;

import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.cli.resume.JobPosition;
import io.mullion.cli.spec.RunSpec;
import io.mullion.rocksdb.RocksDbBackend;
import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import io.mullion.table.resume.RunPosition;
import io.mullion.table.sort.SpillSpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Starts the job of a run from its newest checkpoint, only to look at it. */
public final class ReadOnlyJob {
    private ReadOnlyJob() {}

    /** Takes the spec and the uid that were made from the stored flags. */
    public static void open(
            RunSpec spec, String uid, RunPosition position, Path folder, SpillSpace spill, Consumer<Job> reader) {
        var pipeline = Pipeline.create();
        new PipelineBuilder(spec, null, null, () -> {}).addTo(pipeline.input(JobPosition.INPUT), uid);
        JobSetup.registerTypes(pipeline, spec);
        JobOptions options = JobOptions.defaults().withCheckpoints(CheckpointFolder.readOnly(folder));
        try {
            // State that was too large for the run's heap is too large for this one.
            Path scratch = position.has(JobSetup.ON_DISK)
                    ? Files.createTempDirectory(spill.folder(), "mullion-inspect")
                    : null;
            try (Job job =
                    pipeline.start(scratch == null ? options : options.withStateBackend(RocksDbBackend.at(scratch)))) {
                reader.accept(job);
            } finally {
                if (scratch != null) {
                    ScratchFolders.deleteIfPossible(scratch);
                }
            }
        } catch (IOException e) {
            throw new DataException(
                    "Cannot keep a copy of the state in " + spill.folder() + ": " + Text.reason(e)
                            + ". Set TMPDIR to another folder.",
                    e);
        }
    }
}
