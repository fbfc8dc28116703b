package io.mullion.internal.algorithm;

import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.SessionWindowAssigner;
import io.mullion.internal.collections.Batch;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.collections.KeyEntry;
import io.mullion.internal.contents.Contents;
import io.mullion.internal.contents.SortedCells;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.Preview;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.seam.WindowListing;
import io.mullion.internal.util.TimeDomain;
import io.mullion.internal.util.Times;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.WindowListener;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sessions that fire as with their default trigger. A growing session only moves its end: its key is then woken early, and asks
 * again.
 *
 * <p>Cost: O(1) for an element of the newest session, and O(log n) for any other.
 *
 * @param <T> the type of the elements
 */
public final class SessionAlgorithm<T> implements Algorithm<T, SessionKey> {
    /**
     * Most sessions grow before they are due. So keys first ask for a multiple of this many milliseconds, where a host
     * wakes many at once, and only then for their exact time (the session benchmark).
     */
    private static final long GRAIN = 128;

    private final WindowRules<T, TimeWindow> rules;
    private final Contents<T> contents;
    private final SessionWindowAssigner<? super T> assigner;
    private final long maxLength;
    private final Cell cell = new Cell();
    private final Cell other = new Cell();

    /** Creates the algorithm. */
    public SessionAlgorithm(WindowRules<T, TimeWindow> rules, SessionWindowAssigner<? super T> assigner) {
        this.rules = rules;
        this.contents = rules.contents;
        this.assigner = assigner;
        this.maxLength = assigner.getMaxLength();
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
        WindowListener listener = rules.listenerOf(key);
        if (listener != null) {
            announce(listener, key, new TimeWindow(start, end), element, timestamp);
        }
        if (tryToExtend(key, start, end, element, timestamp)) {
            return false;
        }
        try {
            place(key, start, end, element, timestamp);
        } catch (Exception e) {
            throw Failure.of(e, key.key(), new TimeWindow(start, end));
        }
        return true;
    }

    /** Adds an element that falls into the newest session, if that has not ended. */
    private boolean tryToExtend(SessionKey key, long start, long end, T element, long timestamp) {
        if (start < key.start || start > key.end || key.end - 1 <= rules.now() || !fits(key.start, end)) {
            return false;
        }
        key.end = Math.max(key.end, end);
        addTo(key, key, key.start, key.end, element, timestamp);
        return true;
    }

    /** A gap that a user's function gives is asked for only once, so only fixed ones are taken here. */
    @Override
    public int addWhileQuiet(@Nullable KeyEntry[] keys, Batch<? extends T> batch, int from, int to) {
        if (!(assigner instanceof EventTimeSessionWindows)) {
            return from;
        }
        int i = from;
        for (; i < to && keys[i] instanceof SessionKey key && key.hasSessions(); i++) {
            T element = batch.element(i);
            long start = batch.timestamp(i);
            try {
                if (!tryToExtend(key, start, assigner.getWindowEnd(element, start), element, start)) {
                    break;
                }
            } catch (Exception e) {
                throw Failure.of(e, key.key(), null);
            }
        }
        return i;
    }

    /** Works out where an element will go, since the short cuts that put it there do not say. */
    private void announce(WindowListener listener, SessionKey key, TimeWindow own, T element, long timestamp) {
        List<TimeWindow> touched = windows(key).stream().filter(own::intersects).toList();
        TimeWindow session = SessionBounds.of(own, touched, maxLength);
        List<TimeWindow> replaced = touched.stream()
                .filter(each -> each.getEnd() > session.getStart() && each.getEnd() <= session.getEnd())
                .toList();
        if (!replaced.isEmpty() && !replaced.get(0).equals(session)) {
            listener.onMerged(key.key(), replaced, session);
        }
        if (!rules.isExpired(session.maxTimestamp())) {
            rules.assigned(key, element, timestamp, session);
        }
    }

    private List<TimeWindow> windows(SessionKey key) {
        List<TimeWindow> windows = new ArrayList<>();
        for (boolean more = key.hasOlder() && key.older().first();
                more;
                more = key.older().next()) {
            windows.add(select(key, true));
        }
        if (key.hasSessions()) {
            windows.add(select(key, false));
        }
        return windows;
    }

    @Override
    public void list(SessionKey key, WindowListing listing) {
        windows(key).forEach(window -> rules.list(window, listing));
    }

    @Override
    public void preview(SessionKey key, Preview preview) {
        for (boolean more = key.hasOlder() && key.older().first();
                more && preview.wantsMore();
                more = key.older().next()) {
            rules.preview(key, select(key, true), cell, preview);
        }
        if (key.hasSessions()) {
            rules.preview(key, select(key, false), cell, preview);
        }
    }

    private boolean fits(long start, long end) {
        return end <= SessionBounds.latestEnd(start, maxLength);
    }

    private void place(SessionKey key, long start, long end, T element, long timestamp) throws Exception {
        key.firedThrough = rules.progress.watermark;
        if (start > key.end) {
            if (rules.isExpired(end - 1)) {
                rules.skip(key, element, timestamp);
                return;
            }
            if (key.hasSessions()) {
                key.demote(contents);
            }
            key.start = start;
            key.end = end;
            contents.open(key);
        } else if (end >= key.start
                && maxLength == Long.MAX_VALUE
                && !(key.hasOlder() && key.older().seek(start))) {
            key.start = Math.min(key.start, start);
            key.end = Math.max(key.end, end);
        } else {
            placeAmong(key.demote(contents), key, start, end, element, timestamp);
            key.promote();
            return;
        }
        addAndFireIfEnded(key, key, key.start, key.end, element, timestamp);
    }

    private void placeAmong(SortedCells sessions, SessionKey key, long start, long end, T element, long timestamp)
            throws Exception {
        List<TimeWindow> touched = new ArrayList<>(2);
        for (boolean more = sessions.seek(start); more && sessions.mark() <= end; more = sessions.next()) {
            touched.add(new TimeWindow(sessions.mark(), sessions.key()));
        }
        TimeWindow session = SessionBounds.of(new TimeWindow(start, end), touched, maxLength);
        long from = session.getStart();
        long to = session.getEnd();
        boolean merged = false;
        for (boolean more = sessions.seek(from + 1); more && sessions.mark() < to; more = sessions.remove()) {
            sessions.load(merged ? other : cell);
            if (merged) {
                contents.absorb(cell, other);
            }
            merged = true;
        }
        if (!merged) {
            if (rules.isExpired(to - 1)) {
                rules.skip(key, element, timestamp);
                return;
            }
            contents.open(cell);
        }
        addAndFireIfEnded(key, cell, from, to, element, timestamp);
        sessions.find(to);
        sessions.insert(to, cell);
        sessions.setMark(from);
    }

    private void addTo(SessionKey key, Cell session, long start, long end, T element, long timestamp) {
        try {
            contents.add(session, element, timestamp);
        } catch (Exception e) {
            throw Failure.of(e, key.key(), new TimeWindow(start, end));
        }
    }

    private void addAndFireIfEnded(SessionKey key, Cell session, long start, long end, T element, long timestamp) {
        addTo(key, session, start, end, element, timestamp);
        if (rules.eventTime && end - 1 <= rules.now()) {
            rules.fire(key, new TimeWindow(start, end), Timing.LATE, session);
        }
    }

    @Override
    public void wake(SessionKey key, TimeDomain domain, long time) {
        cleanUp(key, time, Timing.ON_TIME);
        if (rules.lateness > 0 && nextFiring(key) == time) {
            key.firedThrough = time;
            rules.fire(key, select(key, key.end - 1 != time && key.older().seek(time + 1)), Timing.ON_TIME, cell);
        }
    }

    /** Only processing-time sessions can still be open, and they have no lateness. */
    @Override
    public void close(SessionKey key) {
        cleanUp(key, Long.MAX_VALUE, Timing.EARLY);
    }

    /** Removes the sessions that expire by a time. Without lateness, they fire first. */
    private void cleanUp(SessionKey key, long time, Timing timing) {
        while (key.hasSessions() && rules.cleanupTime(key.oldestLast()) <= time) {
            boolean older = key.hasOlder() && key.older().first();
            TimeWindow window = select(key, older);
            if (rules.lateness == 0) {
                key.unreported = 0;
                rules.fire(key, window, timing, cell);
            }
            contents.drop(cell);
            if (older) {
                key.older().remove();
                key.updateOldest();
            } else {
                key.clearNewest();
            }
            rules.expire(key, window);
        }
    }

    /** Loads into {@code cell} the older session at the cursor, or else the newest, and returns its window. */
    private TimeWindow select(SessionKey key, boolean older) {
        if (older) {
            key.older().load(cell);
            return new TimeWindow(key.older().mark(), key.older().key());
        }
        contents.assign(cell, key);
        return new TimeWindow(key.start, key.end);
    }

    /** Returns the last millisecond of the first session that has not fired, or {@link #NEVER}. */
    private static long nextFiring(SessionKey key) {
        if (!key.hasSessions() || key.end - 1 <= key.firedThrough) {
            return NEVER;
        }
        return (key.hasOlder() && key.older().seek(key.firedThrough + 2)
                        ? key.older().key()
                        : key.end)
                - 1;
    }

    @Override
    public long nextWake(SessionKey key, TimeDomain domain) {
        if (domain != rules.domain || !key.hasSessions()) {
            return NEVER;
        }
        long cleanup = rules.cleanupTime(key.oldestLast());
        long firing = rules.lateness == 0 ? NEVER : nextFiring(key);
        long due = firing == NEVER ? cleanup : Math.min(firing, cleanup);
        long early = due & -GRAIN;
        return early > rules.now() ? early : due;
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
        out.writeInt((key.hasOlder() ? key.older().size() : 0) + (key.hasSessions() ? 1 : 0));
        for (boolean more = key.hasOlder() && key.older().first();
                more;
                more = key.older().next()) {
            write(select(key, true), out, storage);
        }
        if (key.hasSessions()) {
            write(select(key, false), out, storage);
        }
    }

    private void write(TimeWindow selected, DataOutput out, Storage<T> storage) throws IOException {
        out.writeLong(selected.getStart());
        out.writeLong(selected.getEnd());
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
                key.demote(contents);
            }
            key.start = in.readLong();
            key.end = in.readLong();
            contents.read(key, in, storage);
        }
        return key;
    }
}
