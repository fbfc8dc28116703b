package io.mullion;

import io.mullion.internal.checkpoint.CheckpointHead;
import io.mullion.internal.checkpoint.CheckpointStore;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.flow.Flow;
import io.mullion.internal.flow.PipelineSignature;
import io.mullion.internal.flow.Stage;
import io.mullion.internal.plan.Strategy;
import io.mullion.internal.restore.JobRestorer;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins one job to its checkpoints: it gets the job's flow from the newest, and takes further ones. */
final class Checkpointer implements AutoCloseable {
    private final CheckpointStore.Checkpoints checkpoints;
    private final PipelineSignature signature;
    private final Flow flow;
    private JobRestorer.@Nullable Restored restored;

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

    void take(Map<String, String> position, long elements, long clock) {
        checkpoints.take(out -> {
            new CheckpointHead(
                            signature.stepsWith(flow.strategies()), position, elements, clock, flow.badElements().count)
                    .write(out.data());
            flow.write(out);
        });
    }

    @Override
    public void close() {
        checkpoints.close();
    }
}
