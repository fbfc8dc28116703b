package io.mullion;

import io.mullion.codec.StoredType;
import io.mullion.functions.OutputTag;
import io.mullion.internal.flow.Port;
import java.util.Objects;

/**
 * The stream that leaves one step of a pipeline.
 *
 * @param <T> the type of the elements
 */
public class SingleOutputStreamOperator<T> extends DataStream<T> {
    SingleOutputStreamOperator(Pipeline pipeline, Port<T> port, StoredType<T> type) {
        super(pipeline, port, type);
    }

    /**
     * Names the step. A window's name shows in its plan, and a checkpoint finds a window without a uid by it. Other steps
     * have no use for theirs.
     */
    public SingleOutputStreamOperator<T> name(String name) {
        Objects.requireNonNull(name, "name");
        return this;
    }

    /**
     * Gives a window an id. It gets only state that was stored under that id, so change it when a function comes to mean
     * something else, which Mullion cannot see. Other steps have no use for theirs.
     */
    public SingleOutputStreamOperator<T> uid(String uid) {
        Objects.requireNonNull(uid, "uid");
        return this;
    }

    /** Returns a window's late elements, or what its function sent to this tag. Other steps have no side outputs. */
    public <X> DataStream<X> getSideOutput(OutputTag<X> sideOutputTag) {
        throw new UnsupportedOperationException("Only windows have side outputs. Ask for " + sideOutputTag
                + " on the stream that the window's function returns, before any map or filter.");
    }
}
