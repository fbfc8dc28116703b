package io.mullion.internal.general;

import io.mullion.internal.collections.Cell;
import io.mullion.windows.Window;
import org.jspecify.annotations.Nullable;

/** One window of one key. It stays while it has contents or timers, or can still be merged with. */
final class Pane<W extends Window> extends Cell implements Comparable<Pane<W>> {
    final W window;
    final long last;

    /** Tells apart the panes of a key, in the order in which they came to be. */
    private final long number;

    /** Whether the cell holds contents. */
    boolean filled;

    /** Whether this is a live window of a merging assigner. The timers of one that is not are ignored. */
    boolean mergeable;

    /** The elements since the last firing for which this is the earliest window. */
    long unreported;

    /** Whether it has had an element since its last firing. It is stored only where windows are flushed. */
    boolean unfinished;

    int timers;

    // Each element sets the trigger's timer and the cleanup timer again. These two spare it the search.
    @Nullable
    Timer<W> recentTimer;

    @Nullable
    Timer<W> earlierTimer;

    Pane(W window, long number) {
        this.window = window;
        this.last = window.maxTimestamp();
        this.number = number;
    }

    @Override
    public int compareTo(Pane<W> other) {
        return last != other.last ? Long.compare(last, other.last) : Long.compare(number, other.number);
    }
}
