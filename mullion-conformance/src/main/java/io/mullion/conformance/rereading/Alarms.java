package io.mullion.conformance.rereading;

import io.mullion.internal.seam.Algorithm;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** At most one wake-up for each key, in one kind of time. Equal times leave in the order in which they were set. */
final class Alarms {
    record Entry(long time, long number, Object key) {}

    private final NavigableSet<Entry> byTime =
            new TreeSet<>(Comparator.comparingLong(Entry::time).thenComparingLong(Entry::number));
    private final Map<Object, Entry> byKey = new HashMap<>();
    private long set;

    long timeOf(Object key) {
        Entry alarm = byKey.get(key);
        return alarm == null ? Algorithm.NEVER : alarm.time();
    }

    /** Sets the alarm of a key that has none. */
    void add(Object key, long time) {
        Entry alarm = new Entry(time, set++, key);
        if (byKey.put(key, alarm) != null) {
            throw new IllegalStateException("Key " + key + " was given a second alarm.");
        }
        byTime.add(alarm);
    }

    void cancel(Object key) {
        byTime.remove(Objects.requireNonNull(byKey.remove(key), "The key has no alarm to cancel."));
    }

    /** Takes out the earliest alarm, if it is due by the limit. */
    @Nullable
    Entry poll(long limit) {
        if (byTime.isEmpty() || byTime.first().time() > limit) {
            return null;
        }
        Entry alarm = byTime.first();
        cancel(alarm.key());
        return alarm;
    }
}
