package io.mullion.internal.restore;

import io.mullion.internal.checkpoint.CheckpointHead;
import io.mullion.internal.checkpoint.StoredJob;
import io.mullion.internal.checkpoint.StoredJobReader;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.codec.UnreadableValueException;
import io.mullion.internal.flow.Flow;
import io.mullion.internal.flow.PipelineSignature;
import io.mullion.internal.flow.Stage;
import io.mullion.internal.plan.Strategy;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Makes a flow of a stored job. */
public final class JobRestorer {
    /**
     * A flow with its stored state.
     *
     * @param flow the flow, which is not yet open
     * @param head what was stored beside it
     * @param plan what became of each step
     */
    public record Restored(Flow flow, CheckpointHead head, RestorePlan plan) {}

    private final PipelineSignature signature;
    private final Codecs codecs;
    private final Set<String> discardable;
    private final Function<Map<Stage, Strategy>, Flow> wire;

    /**
     * Prepares for one pipeline.
     *
     * @param discardable the names and uids of the windows whose state may go if it does not fit
     * @param wire creates an empty flow, in which some windows have given strategies
     */
    public JobRestorer(
            PipelineSignature signature,
            Codecs codecs,
            Set<String> discardable,
            Function<Map<Stage, Strategy>, Flow> wire) {
        this.signature = signature;
        this.codecs = codecs;
        this.discardable = discardable;
        this.wire = wire;
    }

    /** Reads all the state that the pipeline can use. Only reading shows that a value does not fit, so it may start over. */
    public Restored restore(StoredJob job) throws IOException {
        List<String> inputNames = new StepGraph(signature.steps()).inputNames();
        RestorePlan plan = null;
        while (true) {
            try (StoredJobReader in = new StoredJobReader(job, inputNames)) {
                plan = plan != null ? plan : new RestorePlan(in.head(), job.version(), signature, discardable);
                Flow flow = wire.apply(strategies(in.head(), plan));
                Map<Integer, List<String>> obstacles;
                try {
                    obstacles = read(in, plan, flow);
                } catch (IOException | RuntimeException | Error e) {
                    flow.closeHosts();
                    throw e;
                }
                if (obstacles.isEmpty()) {
                    return new Restored(flow, in.head(), plan);
                }
                flow.closeHosts();
                plan.discardOrRefuse(obstacles);
            }
        }
    }

    private Map<Stage, Strategy> strategies(CheckpointHead head, RestorePlan plan) {
        Map<Stage, Strategy> strategies = new HashMap<>();
        for (int then : new StepGraph(head.steps()).windows()) {
            if (plan.targetOf(then) >= 0) {
                strategies.put(
                        signature.stageOf(plan.targetOf(then)),
                        Strategy.valueOf(head.steps().get(then).strategy()));
            }
        }
        return strategies;
    }

    /** Fills a flow, and returns the first stored window whose values do not fit their classes, with the reason. */
    private Map<Integer, List<String>> read(StoredJobReader in, RestorePlan plan, Flow flow) throws IOException {
        List<Integer> kept = IntStream.range(0, in.head().steps().size())
                .filter(then -> plan.targetOf(then) >= 0)
                .boxed()
                .toList();
        int next = 0;
        for (int then : kept) {
            while (next < then) {
                in.skip(next++);
            }
            try {
                flow.read(plan.targetOf(next++), in);
            } catch (IOException | RuntimeException e) {
                for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                    if (cause instanceof UnreadableValueException unreadable && codecs.hasChangedClasses()) {
                        return Map.of(then, List.of(unreadable.difference()));
                    }
                }
                throw e;
            }
        }
        for (int now = 0; now < signature.steps().size(); now++) {
            if (!plan.isRestored(now)) {
                flow.startEmpty(now, in.head().clock());
            }
        }
        return Map.of();
    }
}
