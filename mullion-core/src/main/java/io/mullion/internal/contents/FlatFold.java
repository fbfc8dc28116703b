package io.mullion.internal.contents;

import io.mullion.codec.StoredType;
import io.mullion.internal.aggregate.FlatAggregate;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.user.FiringSink;
import io.mullion.windows.Window;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * The accumulator of a built-in aggregate, as several words. A cell owns its words, so they are copied and never shared.
 * They are stored as {@link AggregateFold} would store the same accumulator.
 *
 * @param <T> the type of the elements
 * @param <A> the type of the accumulator as an object
 * @param <R> the type of the result
 */
public final class FlatFold<T, A, R> extends FoldContents<T> {
    private final FlatAggregate<? super T, A, R> aggregate;
    private final StoredType<A> type;
    private final FiringSink<R> sink;
    private final int width;
    private final long[] spare;
    private final long[] otherSpare;

    /** Creates the contents. They are never fired without an element. */
    public FlatFold(FlatAggregate<? super T, A, R> aggregate, StoredType<A> type, FiringSink<R> sink) {
        this.aggregate = aggregate;
        this.type = type;
        this.sink = sink;
        this.width = aggregate.width();
        this.spare = new long[width];
        this.otherSpare = new long[width];
    }

    @Override
    public boolean isPrimitive() {
        return true;
    }

    @Override
    public int packedLength() {
        return width;
    }

    @Override
    public boolean pack(Cell cell, long[] words, int at) {
        cell.copyWordsTo(words, at, width);
        return true;
    }

    @Override
    public void unpack(long[] words, int at, Cell cell) {
        cell.copyWordsFrom(words, at, width);
    }

    private long[] wordsOf(Cell cell, long[] into) {
        cell.copyWordsTo(into, 0, width);
        return into;
    }

    @Override
    public void open(Cell cell) {
        aggregate.clear(spare, 0);
        unpack(spare, 0, cell);
    }

    @Override
    public void add(Cell cell, T element, long timestamp) throws Exception {
        if (element instanceof Cell alone) {
            merge(cell, alone);
        } else {
            aggregate.add(element, wordsOf(cell, spare), 0);
            unpack(spare, 0, cell);
        }
    }

    @Override
    public void merge(Cell target, Cell other) {
        aggregate.merge(wordsOf(target, spare), wordsOf(other, otherSpare), 0);
        unpack(spare, 0, target);
    }

    @Override
    public boolean fire(Cell cell, Window window) throws Exception {
        R result = aggregate.result(wordsOf(cell, spare), 0);
        if (result != null) {
            sink.value(result);
        }
        return true;
    }

    /** With an evictor, Flink calls the window function even for a null result. */
    @Override
    void fireEvicted(Cell cell, Window window) throws Exception {
        sink.value(aggregate.result(wordsOf(cell, spare), 0));
    }

    @Override
    public void assign(Cell target, Cell source) {
        unpack(wordsOf(source, spare), 0, target);
    }

    /** The cell keeps its room for the next window. */
    @Override
    public void drop(Cell cell) {}

    /** The function never sees the words. */
    @Override
    Cell copy(Cell cell, Copier copier) {
        return cell;
    }

    @Override
    public void write(Cell cell, DataOutput out, Storage<T> storage) throws IOException {
        out.writeBoolean(true);
        storage.codec(type).write(aggregate.toAccumulator(wordsOf(cell, spare), 0), out);
    }

    @Override
    public void read(Cell cell, DataInput in, Storage<T> storage) throws IOException {
        if (!in.readBoolean()) {
            throw new IOException("The accumulator of a built-in aggregate is missing.");
        }
        aggregate.toWords(storage.codec(type).read(in), spare, 0);
        unpack(spare, 0, cell);
    }
}
