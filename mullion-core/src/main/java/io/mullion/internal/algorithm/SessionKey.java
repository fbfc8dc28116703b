package io.mullion.internal.algorithm;

import io.mullion.internal.seam.Cell;
import io.mullion.internal.seam.KeyState;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The live sessions of one key. The newest is this object's own cell, and the others are in a tree by their ends.
 *
 * <p>Invariant: sessions neither overlap nor touch, and there are older ones only if there is a newest.
 */
public final class SessionKey extends KeyState {
    /** The bounds of the newest session. Without one, no time lies between them. */
    long start = Long.MAX_VALUE;

    long end = Long.MIN_VALUE;

    /** Sessions whose last millisecond is no later than this have fired. */
    long firedThrough = Long.MIN_VALUE;

    /** In processing time, the elements since the last firing. */
    long unreported;

    @Nullable
    NavigableMap<Long, Session> older;

    SessionKey() {}

    /** A session that is not the newest. */
    static final class Session extends Cell {
        long start;
        long end;

        Session(long start, long end) {
            this.start = start;
            this.end = end;
        }
    }

    boolean hasSessions() {
        return start < end;
    }

    /** Moves the newest session, if there is one, to the tree, and returns the tree. */
    NavigableMap<Long, Session> demote() {
        NavigableMap<Long, Session> tree = older == null ? new TreeMap<>() : older;
        if (hasSessions()) {
            Session session = new Session(start, end);
            session.take(this);
            tree.put(end, session);
        }
        older = tree;
        return tree;
    }

    /** Makes the last session of the tree the newest, in place of whichever was. */
    void promote() {
        Map.Entry<Long, Session> last = older == null ? null : older.pollLastEntry();
        start = last == null ? Long.MAX_VALUE : last.getValue().start;
        end = last == null ? Long.MIN_VALUE : last.getValue().end;
        if (last != null) {
            take(last.getValue());
        }
        forgetEmptyTree();
    }

    /** Returns the first older session that ends after this time, or null. */
    @Nullable
    Session olderEndingAfter(long time) {
        Map.Entry<Long, Session> entry = older == null ? null : older.higherEntry(time);
        return entry == null ? null : entry.getValue();
    }

    /** Removes an older session or, for null, the newest when it is the only one. */
    void remove(@Nullable Session session) {
        if (session == null || older == null) {
            promote();
        } else {
            older.remove(session.end);
            forgetEmptyTree();
        }
    }

    private void forgetEmptyTree() {
        if (older != null && older.isEmpty()) {
            older = null;
        }
    }
}
