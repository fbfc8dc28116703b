package io.mullion.assigners;

import io.mullion.windows.Window;
import io.mullion.windows.WindowMerger;
import java.util.Collection;

/**
 * An assigner whose windows can merge, as sessions do.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public abstract class MergingWindowAssigner<T, W extends Window> extends WindowAssigner<T, W> {
    /** For subclasses. */
    protected MergingWindowAssigner() {}

    /** Given a key's live windows and a new one, tells the callback which of them become one. */
    public abstract void mergeWindows(Collection<W> windows, MergeCallback<W> callback) throws Exception;

    /**
     * Is told which windows become one.
     *
     * @param <W> the type of the windows
     */
    @FunctionalInterface
    public interface MergeCallback<W> extends WindowMerger<W> {}
}
