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

    private final Callable<@Nullable Object> ofNothing;
    private @Nullable Object result;

    /** Takes a source of contents that fire into a given sink, and one of the result of no elements. */
    public TrailingFold(
            Function<FiringSink<Object>, FoldContents<T>> contents,
            boolean isCombinable,
            Callable<@Nullable Object> ofNothing) {
        this.isCombinable = isCombinable;
        this.ofNothing = ofNothing;
        this.contents = contents.apply(this);
    }

    Cell newCell() throws Exception {
        var cell = new Cell();
        contents.open(cell);
        return cell;
    }

    /** The function may keep or change the cell's accumulator, so that is not used again. */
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
