package io.mullion.internal.trailing;

import io.mullion.assigners.TrailingWindows;
import io.mullion.codec.StoredType;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.collections.Entries;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.Preview;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.seam.WindowListing;
import io.mullion.internal.user.FiringSink;
import io.mullion.internal.util.TimeDomain;
import io.mullion.internal.util.Times;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.TrailingResult;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Trailing windows. An element enters its key's history, and is answered, when the watermark reaches it, or else at once.
 *
 * <p>An element leaves the history when no window of an element that is not late can cover it. The history of counted
 * windows goes as a whole when it expires.
 *
 * @param <T> the type of the elements
 */
public final class TrailingAlgorithm<T> implements Algorithm<T, TrailingKey<T>> {
    private final WindowRules<T, TimeWindow> rules;
    private final TrailingFold<T> fold;
    private final FiringSink<Object> results;
    private final StoredType<T> elementType;
    private final long[] lengths;
    private final long longest;
    private final boolean counted;
    private final boolean immediate;
    /** How far before an element's own position its windows end. */
    private final int gap;
    /** The longest time from an element to a later one whose windows cover it; for counted windows, to the next one. */
    private final long reach;

    private final boolean keepsForEver;

    private final List<T> simultaneous = new ArrayList<>();
    private final Cell scratch = new Cell();

    /** The lateness of the rules is the bound of immediate answers. */
    public TrailingAlgorithm(
            WindowRules<T, TimeWindow> rules,
            TrailingWindows windows,
            TrailingFold<T> fold,
            StoredType<T> elementType,
            FiringSink<Object> results) {
        this.rules = rules;
        this.fold = fold;
        this.results = results;
        this.elementType = elementType;
        this.lengths = windows.getLengths().stream().mapToLong(Long::longValue).toArray();
        this.longest = Collections.max(windows.getLengths());
        this.counted = windows.isCounted();
        this.immediate = windows.getImmediateBound().isPresent();
        this.gap = windows.isExcludingPresent() ? 1 : 0;
        this.reach = windows.getExpiry().map(expiry -> expiry.toMillis() - 1).orElse(longest);
        this.keepsForEver = counted && windows.getExpiry().isEmpty();
    }

    @Override
    public TrailingKey<T> newKey() {
        return new TrailingKey<>();
    }

    private TimeWindow windowAt(long time) {
        return new TimeWindow(counted ? time : Times.plus(time, -longest), time + 1);
    }

    @Override
    public boolean add(TrailingKey<T> key, T element, long timestamp) throws Exception {
        Times.end(Times.required(timestamp), 1);
        if (rules.isExpired(timestamp)) {
            rules.skip(key, element, timestamp);
            if (immediate) {
                emit(key, element, timestamp, List.of(), Timing.LATE);
            }
            return true;
        }
        if (rules.listenerOf(key) != null) {
            rules.assigned(key, element, timestamp, windowAt(timestamp));
        }
        if (!immediate) {
            return key.await(element, timestamp);
        }
        forget(key, rules.progress.watermark);
        key.remember(element, timestamp, false, fold);
        emit(key, element, timestamp, valuesAt(key, timestamp), Timing.ON_TIME);
        return true;
    }

    @Override
    public void wake(TrailingKey<T> key, TimeDomain domain, long time) {
        if (domain != TimeDomain.EVENT) {
            return;
        }
        PendingElements<T> pending = key.pending;
        while (pending != null && pending.size() > 0 && pending.firstTime() <= time) {
            long timestamp = pending.firstTime();
            try {
                answerFirst(key, pending, timestamp);
            } catch (Exception e) {
                throw Failure.of(e, key.key(), windowAt(timestamp));
            }
        }

        forget(key, time);
    }

    /** Elements of one time are all in each other's durations, but each has a count of its own. */
    private void answerFirst(TrailingKey<T> key, PendingElements<T> pending, long timestamp) throws Exception {
        forget(key, timestamp - 1);
        simultaneous.clear();
        long position;
        do {
            T element = pending.takeFirst();
            simultaneous.add(element);
            position = key.remember(element, timestamp, counted, fold);
        } while (!counted && pending.size() > 0 && pending.firstTime() == timestamp);
        List<@Nullable Object> values = valuesAt(key, position);
        if (counted) {
            key.forgetThrough(position - longest);
        }
        for (int i = 0; i < simultaneous.size(); i++) {
            emit(key, simultaneous.get(i), timestamp, values, Timing.ON_TIME);
        }
        simultaneous.clear();
    }

    private void emit(TrailingKey<T> key, T element, long timestamp, List<@Nullable Object> values, Timing timing)
            throws Exception {
        rules.begin(key, windowAt(timestamp), timing);
        results.value(new TrailingResult<>(element, timestamp, values));
    }

    private long startOf(long position, long length) {
        return counted ? position - length + 1 : Times.plus(position, -length);
    }

    private List<@Nullable Object> valuesAt(TrailingKey<T> key, long position) throws Exception {
        @Nullable Object[] values = new Object[lengths.length];
        for (int i = 0; i < values.length; i++) {
            fold.clear(scratch);
            boolean any = key.addRange(i, lengths.length, startOf(position, lengths[i]), position - gap, scratch, fold);
            values[i] = fold.resultOf(scratch, any);
        }
        return listOf(values);
    }

    private static List<@Nullable Object> listOf(@Nullable Object[] values) {
        return values.length == 1
                ? Collections.singletonList(values[0])
                : Collections.unmodifiableList(Arrays.asList(values));
    }

    /**
     * Returns the values of the windows that end at a time, over the elements that have arrived, and changes no answer. There
     * are none if an element of that time would be late.
     */
    public List<@Nullable Object> peek(TrailingKey<T> key, long time) throws Exception {
        if (rules.isExpired(time)) {
            return List.of();
        }
        Entries<T> waiting = key.pendingInOrder();
        // Counted windows number the waiting elements too, and begin after the last expiry.
        long next = key.nextNumber();
        long earliest = Long.MIN_VALUE;
        long previous = key.history.size() == 0 ? time : key.newestTime();
        int taken = 0;
        for (; taken < waiting.size() && waiting.tag(taken) <= Times.plus(time, -gap); taken++) {
            earliest = counted && neededUntil(previous) < waiting.tag(taken) ? next + taken : earliest;
            previous = waiting.tag(taken);
        }
        earliest = counted && neededUntil(previous) < time ? next + taken : earliest;
        long position = counted ? next + taken - 1 + gap : time;
        @Nullable Object[] values = new Object[lengths.length];
        for (int i = 0; i < values.length; i++) {
            long from = Math.max(earliest, startOf(position, lengths[i]));
            Cell cell = fold.newCell();
            boolean any = key.history.addRange(from, Times.plus(position, -gap), cell, fold);
            for (int at = 0; at < taken; at++) {
                if ((counted ? next + at : waiting.tag(at)) >= from) {
                    fold.contents.add(cell, waiting.element(at), waiting.tag(at));
                    any = true;
                }
            }
            values[i] = fold.resultOf(cell, any);
        }
        return listOf(values);
    }

    /** Returns the watermark at which an element is needed no more; for counted windows, the newest and with it all. */
    private long neededUntil(long timestamp) {
        return keepsForEver ? Long.MAX_VALUE : Times.plus(Times.plus(timestamp, reach), rules.lateness);
    }

    /** Drops what no element after this time can need. */
    private void forget(TrailingKey<T> key, long time) {
        if (key.history.size() == 0) {
            return;
        }
        if (neededUntil(key.newestTime()) <= time) {
            key.forgetThrough(Long.MAX_VALUE);
        } else if (!counted) {
            key.forgetThrough(Times.plus(Times.plus(time, -rules.lateness), -reach));
        }
    }

    @Override
    public long nextWake(TrailingKey<T> key, TimeDomain domain) {
        if (domain != TimeDomain.EVENT || isEmpty(key)) {
            return NEVER;
        }
        long wake = key.pending == null || key.pending.size() == 0 ? Long.MAX_VALUE : key.pending.firstTime();
        if (key.history.size() == 0) {
            return wake;
        }
        // Waking for each element that leaves would be dear, and one from the far future must not keep all others.
        long newest = counted ? key.newestTime() : Math.min(key.newestTime(), neededUntil(key.history.nextDrop()));
        return Math.min(wake, neededUntil(newest));
    }

    /** No policy ends these windows before their time. */
    @Override
    public void close(TrailingKey<T> key) {}

    @Override
    public boolean isEmpty(TrailingKey<T> key) {
        return key.pendingCount() == 0 && key.history.size() == 0;
    }

    @Override
    public long elementsOutsideLogs(TrailingKey<T> key) {
        return (long) key.pendingCount() + key.history.size();
    }

    @Override
    public long unreported(TrailingKey<T> key) {
        return key.pendingCount();
    }

    @Override
    public void list(TrailingKey<T> key, WindowListing listing) {
        Entries<T> waiting = key.pendingInOrder();
        for (int i = 0; i < waiting.size(); i++) {
            rules.list(windowAt(waiting.tag(i)), listing);
        }
    }

    @Override
    public void preview(TrailingKey<T> key, Preview preview) {
        throw new UnsupportedOperationException("Trailing windows have no results so far, only values at a time.");
    }

    @Override
    public void write(TrailingKey<T> key, DataOutput out, Storage<T> storage) throws IOException {
        key.write(out, storage.codec(elementType));
    }

    @Override
    public TrailingKey<T> read(DataInput in, Storage<T> storage) throws IOException {
        return TrailingKey.read(in, storage.codec(elementType), counted);
    }
}
