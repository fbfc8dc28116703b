package io.mullion.internal.contents;

import io.mullion.codec.StoredType;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.functions.PackableAggregate;
import io.mullion.functions.TimestampedAggregateFunction;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.user.FiringSink;
import io.mullion.windows.Window;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The accumulator of an {@link AggregateFunction}.
 *
 * @param <T> the type of the elements
 * @param <A> the type of the accumulator
 * @param <R> the type of the result
 */
public final class AggregateFold<T, A, R> extends ObjectFold<T, A> {
    private final AggregateFunction<? super T, A, R> function;
    private final @Nullable TimestampedAggregateFunction<? super T, A, R> timestamped;
    private final @Nullable PackableAggregate<A> packable;
    private final FiringSink<R> sink;

    /** Creates the contents. */
    @SuppressWarnings("unchecked") // A function packs its own accumulators.
    public AggregateFold(AggregateFunction<? super T, A, R> function, StoredType<A> type, FiringSink<R> sink) {
        super(type);
        this.function = function;
        this.timestamped = function instanceof TimestampedAggregateFunction<? super T, A, R> timed ? timed : null;
        this.packable = function instanceof PackableAggregate<?> packer && packer.packedLength() > 0
                ? (PackableAggregate<A>) packer
                : null;
        this.sink = sink;
    }

    @Override
    public int packedLength() {
        return packable == null ? 0 : packable.packedLength();
    }

    @Override
    public boolean pack(Cell cell, long[] words, int at) {
        return packable != null && packable.pack(accumulator(cell.ref), words, at);
    }

    @Override
    public void unpack(long[] words, int at, Cell cell) throws Exception {
        if (cell.ref == null) {
            open(cell);
        }
        Objects.requireNonNull(packable).unpack(words, at, accumulator(cell.ref));
    }

    @Override
    public void open(Cell cell) throws Exception {
        cell.ref = function.createAccumulator();
    }

    @Override
    public void add(Cell cell, T element, long timestamp) throws Exception {
        A before = accumulator(cell.ref);
        A after = timestamped == null ? function.add(element, before) : timestamped.add(element, timestamp, before);
        // Most functions return their argument, and storing a reference costs a write barrier.
        if (after != before) {
            cell.ref = after;
        }
    }

    @Override
    public void addToRun(SortedCells cells, int count, Cell scratch, T element, long timestamp) throws Exception {
        if (timestamped != null) {
            super.addToRun(cells, count, scratch, element, timestamp);
            return;
        }
        AggregateFunction<? super T, A, R> adder = function;
        // These cells have no partials, so the cursor is also an index into their references.
        @Nullable Object[] accumulators = cells.refs;
        for (int at = cells.at, end = at + count; at < end; at++) {
            A before = accumulator(accumulators[at]);
            A after = adder.add(element, before);
            if (after != before) {
                accumulators[at] = after;
            }
        }
    }

    @Override
    public void merge(Cell target, Cell other) throws Exception {
        target.ref = function.merge(accumulator(target.ref), accumulator(other.ref));
    }

    /** A combinable function copies its own accumulators, whatever they are made of. */
    @Override
    Cell copy(Cell cell, Copier copier) throws Exception {
        if (!(function instanceof Combinable)) {
            return super.copy(cell, copier);
        }
        Cell copy = new Cell();
        open(copy);
        merge(copy, cell);
        return copy;
    }

    @Override
    public boolean fire(Cell cell, Window window) throws Exception {
        R result = function.getResult(accumulator(cell.ref));
        if (result != null) {
            sink.value(result);
        }
        return true;
    }

    /** With an evictor, Flink calls the window function even for a null result. */
    @Override
    void fireEvicted(Cell cell, Window window) throws Exception {
        sink.value(function.getResult(accumulator(cell.ref)));
    }
}
