package io.mullion.internal.contents;

import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.functions.ReduceFunction;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.user.FiringSink;
import io.mullion.internal.util.Times;
import io.mullion.windows.Window;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The value so far of a {@link ReduceFunction}, or null before the first element. Where the elements have a codec, the
 * value is never an element itself but a copy, and is emitted as a copy, so that the function may change it.
 *
 * @param <T> the type of the elements
 */
public final class ReduceFold<T> extends ObjectFold<T, T> {
    private final ReduceFunction<T> function;
    private final @Nullable Codec<T> codec;
    private final FiringSink<T> sink;

    /** Creates the contents. */
    public ReduceFold(ReduceFunction<T> function, StoredType<T> type, FiringSink<T> sink) {
        super(type);
        this.function = function;
        this.codec = type.codec();
        this.sink = sink;
    }

    private T copy(T value) {
        return codec == null ? value : codec.copy(value);
    }

    @Override
    public void open(Cell cell) {
        cell.ref = null;
    }

    @Override
    public void add(Cell cell, T element, long timestamp) throws Exception {
        T reduced = cell.ref == null ? element : function.reduce(accumulator(cell.ref), element);
        Objects.requireNonNull(reduced, "The reduce function returned null. Return an element.");
        cell.ref = reduced == element ? copy(element) : reduced;
    }

    @Override
    public void merge(Cell target, Cell other) throws Exception {
        if (other.ref != null) {
            add(target, accumulator(other.ref), Times.NONE);
        }
    }

    @Override
    public boolean fire(Cell cell, Window window) throws Exception {
        if (cell.ref != null) {
            sink.value(copy(accumulator(cell.ref)));
        }
        return true;
    }
}
