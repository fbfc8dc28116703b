package io.mullion.internal.flow;

import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.CheckpointOutput;
import java.io.IOException;

/** A part of a running job that goes into its checkpoints. Its stage is in the job's {@link PipelineSignature}. */
interface Stateful {
    void write(CheckpointOutput out) throws IOException;

    /** Reads what {@link #write} wrote, before the job's first element. It passes nothing downstream. */
    void read(CheckpointInput in) throws IOException;

    /** Takes the place of {@link #read} for a step that the checkpoint has no state for. */
    default void startEmpty(long clock) {}

    /** Passes on its watermark again, for steps that were added. The others have had it, and ignore it. */
    void repeatWatermark() throws Exception;
}
