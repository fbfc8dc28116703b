package io.mullion;

import io.mullion.internal.checkpoint.CheckpointInput;
import io.mullion.internal.checkpoint.CheckpointStore;
import io.mullion.internal.codec.Codecs;
import io.mullion.internal.flow.Flow;
import io.mullion.internal.flow.PipelineSignature;
import io.mullion.internal.plan.Strategy;
import io.mullion.internal.util.BinaryIo;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins one job to its checkpoints: what goes into one, in which order, and how a flow comes out of one. */
final class Checkpointer implements AutoCloseable {
    /**
     * What a job keeps beside its flow.
     *
     * @param position the caller's own
     * @param elements the elements pushed
     * @param clock the job's clock
     */
    record Mark(Map<String, String> position, long elements, long clock) {
        static final Mark START = new Mark(Map.of(), 0, 0);
    }

    private final CheckpointStore.Checkpoints checkpoints;
    private final PipelineSignature signature;
    private @Nullable Flow flow;
    private Mark restored = Mark.START;

    /** Takes over the checkpoints, and wires a flow: from the newest of them, by its strategies, or else empty. */
    Checkpointer(
            CheckpointStore.Checkpoints checkpoints,
            Function<Codecs, PipelineSignature> describe,
            BiFunction<Codecs, List<Strategy>, Flow> wire) {
        this.checkpoints = checkpoints;
        try {
            signature = describe.apply(checkpoints.codecs());
            restore(strategies -> wire.apply(checkpoints.codecs(), strategies));
        } catch (RuntimeException | Error e) {
            try (checkpoints) {
                if (flow != null) {
                    flow.closeHosts();
                }
            }
            throw e;
        }
    }

    private void restore(Function<List<Strategy>, Flow> wire) {
        List<Strategy> strategies = new ArrayList<>();
        checkpoints.restore(new CheckpointStore.Reader() {
            @Override
            public List<String> compare(DataInput in) throws IOException {
                return signature.compare(in, strategies);
            }

            @Override
            public void read(CheckpointInput in) throws IOException {
                DataInput data = in.data();
                restored = new Mark(
                        Collections.unmodifiableMap(BinaryIo.readTexts(data)), data.readLong(), data.readLong());
                flow = wire.apply(strategies);
                flow.read(in);
            }
        });
        if (flow == null) {
            flow = wire.apply(List.of());
        }
    }

    Flow flow() {
        return Objects.requireNonNull(flow);
    }

    Mark restored() {
        return restored;
    }

    void take(Mark mark) {

        checkpoints.take(out -> {
            signature.write(flow().strategies(), out.data());
            BinaryIo.writeTexts(mark.position, out.data());
            out.data().writeLong(mark.elements);
            out.data().writeLong(mark.clock);
            flow().write(out);
        });
    }

    @Override
    public void close() {
        checkpoints.close();
    }
}
