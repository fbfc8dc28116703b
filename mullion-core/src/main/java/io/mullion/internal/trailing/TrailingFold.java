package io.mullion.internal.trailing;

import io.mullion.internal.collections.Cell;
import io.mullion.internal.contents.FoldContents;
import io.mullion.internal.user.FiringSink;
import io.mullion.windows.GlobalWindow;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function as trailing windows call it: it returns a result, where other windows pass it on.
 *
 * @param <T> the type of the elements
 */
public final class TrailingFold<T> implements FiringSink<Object> {
    /** Folds the elements. */
    public final FoldContents<T> contents;

    /** Whether elements may be added in any order, and partial results shared. */
    final boolean isCombinable;

    /** As the contents', which never changes. */
    final int packedLength;

    /** For a partial result on its way from or to its slot. */
    final Cell spare = new Cell();

    private final Cell alone = new Cell();
    private final Callable<@Nullable Object> ofNothing;

    /** A new accumulator, once one has been packed. */
    private long @Nullable [] packedNothing;

    private @Nullable Object result;

    /** Takes a source of contents that fire into a given sink, and one of the result of no elements. */
    public TrailingFold(
            Function<FiringSink<Object>, FoldContents<T>> contents,
            boolean isCombinable,
            Callable<@Nullable Object> ofNothing) {
        this.isCombinable = isCombinable;
        this.ofNothing = ofNothing;
        this.contents = contents.apply(this);
        this.packedLength = this.contents.packedLength();
    }

    /** Makes a cell that shares its accumulator with nothing ready for its first element. */
    void clear(Cell cell) throws Exception {
        if (packedNothing != null) {
            contents.unpack(packedNothing, 0, cell);
            return;
        }
        contents.open(cell);
        if (packedLength > 0) {
            long[] words = new long[packedLength];
            packedNothing = contents.pack(cell, words, 0) ? words : null;
        }
    }

    /** Packs the accumulator of one element, and tells whether it fits. */
    boolean packAlone(T element, long timestamp, long[] words, int at) throws Exception {
        clear(alone);
        contents.add(alone, element, timestamp);
        return contents.pack(alone, words, at);
    }

    void mergePacked(Cell into, long[] words, int at) throws Exception {
        contents.unpack(words, at, alone);
        contents.merge(into, alone);
    }

    Cell newCell() throws Exception {
        var cell = new Cell();
        contents.open(cell);
        return cell;
    }

    /** The function may keep or change the cell's accumulator, so the cell is cleared before its next use. */
    @Nullable
    Object resultOf(Cell cell, boolean hasElements) throws Exception {
        if (!hasElements) {
            return ofNothing.call();
        }
        contents.fire(cell, GlobalWindow.get());
        Object fired = result;
        result = null;
        return fired;
    }

    @Override
    public void value(@Nullable Object value) {
        result = value;
    }

    @Override
    public void elements(Iterable<Object> elements) {
        throw new IllegalStateException("A fold gives no elements");
    }
}
