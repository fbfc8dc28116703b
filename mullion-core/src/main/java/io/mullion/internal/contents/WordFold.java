package io.mullion.internal.contents;

import io.mullion.functions.LongAccessor;
import io.mullion.internal.aggregate.WordAggregate;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.user.FiringSink;
import io.mullion.windows.Window;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * The accumulator of a built-in aggregate, as one word in the cell.
 *
 * @param <T> the type of the elements
 * @param <R> the type of the result
 */
public final class WordFold<T, R> extends FoldContents<T> {
    private final WordAggregate<? super T, R> aggregate;
    private final WordAggregate.Operation operation;
    private final LongAccessor<? super T> word;
    private final FiringSink<R> sink;

    /** Creates the contents. They are never fired without an element. */
    public WordFold(WordAggregate<? super T, R> aggregate, FiringSink<R> sink) {
        this.aggregate = aggregate;
        this.operation = aggregate.operation();
        this.word = aggregate.word();
        this.sink = sink;
    }

    @Override
    public boolean isPrimitive() {
        return true;
    }

    @Override
    public int packedLength() {
        return 1;
    }

    @Override
    public boolean pack(Cell cell, long[] words, int at) {
        words[at] = cell.bits;
        return true;
    }

    @Override
    public void unpack(long[] words, int at, Cell cell) {
        cell.bits = words[at];
    }

    @Override
    public void open(Cell cell) {
        cell.bits = operation.identity();
    }

    @Override
    public void add(Cell cell, T element, long timestamp) throws Exception {
        cell.bits = operation.combine(cell.bits, element instanceof Cell alone ? alone.bits : word.get(element));
    }

    @Override
    public void merge(Cell target, Cell other) {
        target.bits = operation.combine(target.bits, other.bits);
    }

    @Override
    public boolean fire(Cell cell, Window window) throws Exception {
        sink.value(aggregate.box(cell.bits));
        return true;
    }

    @Override
    public void write(Cell cell, DataOutput out, Storage<T> storage) throws IOException {
        out.writeLong(cell.bits);
    }

    @Override
    public void read(Cell cell, DataInput in, Storage<T> storage) throws IOException {
        cell.bits = in.readLong();
    }

    /** The function never sees the word. */
    @Override
    Cell copy(Cell cell, Copier copier) {
        return cell;
    }
}
