package io.mullion;

import io.mullion.internal.checkpoint.CheckpointHead;
import io.mullion.internal.checkpoint.CheckpointStore;
import io.mullion.internal.checkpoint.CheckpointWriter;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.flow.Flow;
import io.mullion.internal.flow.PipelineSignature;
import io.mullion.internal.flow.Stage;
import io.mullion.internal.plan.Strategy;
import io.mullion.internal.restore.JobRestorer;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins one job to its checkpoints: it gets the job's flow from the newest, and takes further ones. */
final class Checkpointer implements AutoCloseable {
    private final CheckpointStore.Checkpoints checkpoints;
    private final PipelineSignature signature;
    private final Flow flow;
    private JobRestorer.@Nullable Restored restored;
    private Map<String, String> position;
    private @Nullable PendingCheckpoint newest;

    /** Takes over the checkpoints, and wires a flow: from the newest of them, or else empty. */
    Checkpointer(
            CheckpointStore.Checkpoints checkpoints,
            Set<String> discardable,
            Function<Codecs, PipelineSignature> describe,
            BiFunction<Codecs, Map<Stage, Strategy>, Flow> wire) {
        this.checkpoints = checkpoints;
        try {
            Codecs codecs = checkpoints.codecs();
            signature = describe.apply(codecs);
            var restorer =
                    new JobRestorer(signature, codecs, discardable, strategies -> wire.apply(codecs, strategies));
            checkpoints.restore(job -> restored = restorer.restore(job));
            flow = restored != null ? restored.flow() : wire.apply(codecs, Map.of());
            position = restoredHead().position();
        } catch (RuntimeException | Error e) {
            try (checkpoints) {
                throw e;
            }
        }
    }

    Flow flow() {
        return flow;
    }

    CheckpointHead restoredHead() {
        return restored == null ? CheckpointHead.NONE : restored.head();
    }

    RestoreReport report() {
        return restored == null ? RestoreReport.NONE : new RestoreReport(restored.plan());
    }

    /** Returns the position in the newest checkpoint that is known to be on disk. */
    Map<String, String> position() {
        return position;
    }

    /** Begins a checkpoint, once the one before is on disk. */
    PendingCheckpoint begin(Job job, Map<String, String> reached, long elements, long clock, Executor disk) {
        if (newest != null) {
            newest.finishIfUnderWay();
        }
        long began = System.nanoTime();
        var head = new CheckpointHead(
                signature.stepsWith(flow.strategies()), reached, elements, clock, flow.badElements().count);
        newest = new PendingCheckpoint(job, new CheckpointWriter(checkpoints.draft(), disk, head, flow::write), () -> {
            job.metrics.checkpointed(began);
            position = reached;
        });
        return newest;
    }

    /** No other job may have the checkpoints while this one still writes to them. */
    @Override
    public void close() {
        try (checkpoints) {
            if (newest != null) {
                newest.giveUp();
            }
        }
    }
}
