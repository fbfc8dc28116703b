package io.mullion.internal.algorithm;

import io.mullion.internal.contents.Contents;
import io.mullion.internal.contents.SortedCells;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.util.Times;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The live sessions of one key. The newest is this object's own cell. The others are sorted cells, whose keys are their
 * ends and whose marks are their starts.
 *
 * <p>Invariant: sessions do not overlap, only a maximum length makes them touch, and there are older ones only if there
 * is a newest.
 */
public final class SessionKey extends KeyState {
    /** The bounds of the newest session. Without one, no time lies between them. */
    long start = Long.MAX_VALUE;

    long end = Long.MIN_VALUE;

    /** The end of the first of the older sessions, or {@code Times.NONE}. It spares most wake-ups a look at them. */
    long oldestEnd = Times.NONE;

    /** Sessions whose last millisecond is no later than this have fired. */
    long firedThrough = Long.MIN_VALUE;

    /** In processing time, the elements since the last firing. */
    long unreported;

    /** Null while there are no older sessions. */
    @Nullable
    SortedCells older;

    SessionKey() {}

    boolean hasSessions() {
        return start < end;
    }

    boolean hasOlder() {
        return oldestEnd != Times.NONE;
    }

    SortedCells older() {
        return Objects.requireNonNull(older);
    }

    /** Notes that the older sessions have changed. */
    void updateOldest() {
        if (older != null && older.first()) {
            oldestEnd = older.key();
        } else {
            // A new list is made faster than an old one is fetched from memory.
            older = null;
            oldestEnd = Times.NONE;
        }
    }

    /** Returns the last millisecond of the oldest session. */
    long oldestLast() {
        return (hasOlder() ? oldestEnd : end) - 1;
    }

    /** Moves the newest session to the older ones, and returns them. */
    SortedCells demote(Contents<?> contents) {
        if (older == null) {
            older = new SortedCells(contents, SortedCells.Extra.MARK, 1);
        }
        older.append(end, this);
        older.setMark(start);
        oldestEnd = oldestLast() + 1;
        clearNewest();
        return older;
    }

    /** Makes the last of the older sessions the newest. */
    void promote() {
        SortedCells sessions = older();
        sessions.last();
        start = sessions.mark();
        end = sessions.key();
        sessions.load(this);
        sessions.remove();
        updateOldest();
    }

    void clearNewest() {
        start = Long.MAX_VALUE;
        end = Long.MIN_VALUE;
        ref = null;
    }

    @Override
    protected int touch() {
        return super.touch() + (int) oldestEnd;
    }

    @Override
    protected int touchForWake() {
        return touchDeeper() + (hasOlder() ? older().touch() : 0);
    }
}
