package io.mullion.internal.algorithm;

import io.mullion.assigners.SessionWindowAssigner;
import io.mullion.internal.contents.Contents;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Cell;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.seam.TimeDomain;
import io.mullion.internal.util.Times;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;

/**
 * Sessions with their default trigger. A growing session only moves its end: its key is then woken early, and asks
 * again.
 *
 * <p>Cost: O(1) for an element of the newest session, and O(log n) for any other.
 *
 * @param <T> the type of the elements
 */
public final class Sessions<T> implements Algorithm<T, SessionKey> {
    private final Rules<T, TimeWindow> rules;
    private final Contents<T> contents;
    private final SessionWindowAssigner<? super T> assigner;

    /** Creates the algorithm. */
    public Sessions(Rules<T, TimeWindow> rules, SessionWindowAssigner<? super T> assigner) {
        this.rules = rules;
        this.contents = rules.contents;
        this.assigner = assigner;
    }

    @Override
    public SessionKey newKey() {
        return new SessionKey();
    }

    @Override
    public boolean add(SessionKey key, T element, long timestamp) throws Exception {
        long now = rules.now();
        long start = rules.eventTime ? Times.required(timestamp) : now;
        long end = assigner.getWindowEnd(element, start);
        if (!rules.eventTime) {
            key.unreported++;
        }
        if (start >= key.start && start <= key.end && key.end - 1 > now) {
            key.end = Math.max(key.end, end);
            addTo(key, key, key.start, key.end, element, timestamp);
            return false;
        }
        try {
            place(key, start, end, element, timestamp);
        } catch (Exception e) {
            throw Failure.of(e, key.key(), new TimeWindow(start, end));
        }
        return true;
    }

    private void place(SessionKey key, long start, long end, T element, long timestamp) throws Exception {
        key.firedThrough = rules.progress.watermark;
        if (start > key.end) {
            if (rules.isExpired(end - 1)) {
                rules.skip(element, timestamp);
                return;
            }
            if (key.hasSessions()) {
                key.demote();
            }
            key.start = start;
            key.end = end;
            contents.open(key);
        } else if (end >= key.start && key.olderEndingAfter(start - 1) == null) {
            key.start = Math.min(key.start, start);
            key.end = Math.max(key.end, end);
        } else {
            placeAmong(key.demote(), key, start, end, element, timestamp);
            key.promote();
            return;
        }
        addAndFireIfEnded(key, key, key.start, key.end, element, timestamp);
    }

    private void placeAmong(
            NavigableMap<Long, SessionKey.Session> tree,
            SessionKey key,
            long start,
            long end,
            T element,
            long timestamp)
            throws Exception {
        SessionKey.Session merged = null;
        for (var touched = tree.tailMap(start, true).values().iterator(); touched.hasNext(); ) {
            SessionKey.Session session = touched.next();
            if (session.start > end) {
                break;
            }
            touched.remove();
            if (merged == null) {
                merged = session;
            } else {
                contents.absorb(merged, session);
                merged.end = session.end;
            }
        }
        if (merged == null) {
            if (rules.isExpired(end - 1)) {
                rules.skip(element, timestamp);
                return;
            }
            merged = new SessionKey.Session(start, end);
            contents.open(merged);
        }
        merged.start = Math.min(merged.start, start);
        merged.end = Math.max(merged.end, end);
        tree.put(merged.end, merged);
        addAndFireIfEnded(key, merged, merged.start, merged.end, element, timestamp);
    }

    private void addTo(SessionKey key, Cell cell, long start, long end, T element, long timestamp) {
        try {
            contents.add(cell, element, timestamp);
        } catch (Exception e) {
            throw Failure.of(e, key.key(), new TimeWindow(start, end));
        }
    }

    private void addAndFireIfEnded(SessionKey key, Cell cell, long start, long end, T element, long timestamp) {
        addTo(key, cell, start, end, element, timestamp);
        if (rules.eventTime && end - 1 <= rules.now()) {
            rules.fire(key, new TimeWindow(start, end), Timing.LATE, cell);
        }
    }

    @Override
    public void wake(SessionKey key, TimeDomain domain, long time) {
        while (key.hasSessions()) {
            SessionKey.Session oldest = key.olderEndingAfter(Long.MIN_VALUE);
            long last = (oldest == null ? key.end : oldest.end) - 1;
            if (rules.cleanupTime(last) > time) {
                break;
            }
            TimeWindow window = new TimeWindow(oldest == null ? key.start : oldest.start, last + 1);
            Cell cell = oldest == null ? key : oldest;
            if (rules.lateness == 0) {
                key.unreported = 0;
                rules.fire(key, window, Timing.ON_TIME, cell);
            }
            contents.drop(cell);
            key.remove(oldest);
            rules.expire(key, window);
        }
        if (rules.lateness > 0 && nextFiring(key) == time) {
            SessionKey.Session due = key.olderEndingAfter(time);
            key.firedThrough = time;
            TimeWindow window = new TimeWindow(due == null ? key.start : due.start, time + 1);
            rules.fire(key, window, Timing.ON_TIME, due == null ? key : due);
        }
    }

    /** Returns the last millisecond of the first session that has not fired, or {@link #NEVER}. */
    private static long nextFiring(SessionKey key) {
        if (!key.hasSessions() || key.end - 1 <= key.firedThrough) {
            return NEVER;
        }
        SessionKey.Session session = key.olderEndingAfter(key.firedThrough + 1);
        return (session == null ? key.end : session.end) - 1;
    }

    @Override
    public long nextWake(SessionKey key, TimeDomain domain) {
        if (domain != rules.domain || !key.hasSessions()) {
            return NEVER;
        }
        long cleanup = rules.cleanupTime((key.older == null ? key.end : key.older.firstKey()) - 1);
        long firing = rules.lateness == 0 ? NEVER : nextFiring(key);
        return firing == NEVER ? cleanup : Math.min(firing, cleanup);
    }

    @Override
    public boolean isEmpty(SessionKey key) {
        return !key.hasSessions() && key.userState == null;
    }

    @Override
    public long unreported(SessionKey key) {
        return key.unreported;
    }

    @Override
    public void write(SessionKey key, DataOutput out, Storage<T> storage) throws IOException {
        rules.scope.write(key, out, storage);
        out.writeLong(key.firedThrough);
        out.writeLong(key.unreported);
        Collection<SessionKey.Session> older = key.older == null ? List.of() : key.older.values();
        out.writeInt(older.size() + (key.hasSessions() ? 1 : 0));
        for (SessionKey.Session session : older) {
            write(session, session.start, session.end, out, storage);
        }
        if (key.hasSessions()) {
            write(key, key.start, key.end, out, storage);
        }
    }

    private void write(Cell cell, long start, long end, DataOutput out, Storage<T> storage) throws IOException {
        out.writeLong(start);
        out.writeLong(end);
        contents.write(cell, out, storage);
    }

    @Override
    public SessionKey read(DataInput in, Storage<T> storage) throws IOException {
        SessionKey key = new SessionKey();
        rules.scope.read(key, in, storage);
        key.firedThrough = in.readLong();
        key.unreported = in.readLong();
        for (int left = in.readInt(); left > 0; left--) {
            if (key.hasSessions()) {
                key.demote();
            }
            key.start = in.readLong();
            key.end = in.readLong();
            contents.read(key, in, storage);
        }
        return key;
    }
}
