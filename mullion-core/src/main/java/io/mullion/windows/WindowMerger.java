package io.mullion.windows;

import java.util.Collection;

/**
 * Is told which windows become one.
 *
 * @param <W> the type of the windows
 */
@FunctionalInterface
public interface WindowMerger<W> {
    /** Declares that {@code toBeMerged} are replaced by {@code mergeResult}. */
    void merge(Collection<W> toBeMerged, W mergeResult);
}
