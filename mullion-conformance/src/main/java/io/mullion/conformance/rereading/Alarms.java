package io.mullion.conformance.rereading;

import io.mullion.internal.seam.Algorithm;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** At most one wake-up for each key, in one kind of time. Equal times leave in the order in which they were set. */
final class Alarms {
    record Alarm(long time, long number, Object key) {}

    private final NavigableSet<Alarm> byTime =
            new TreeSet<>(Comparator.comparingLong(Alarm::time).thenComparingLong(Alarm::number));
    private final Map<Object, Alarm> byKey = new HashMap<>();
    private long set;

    boolean wouldBeEarlier(Object key, long time) {
        Alarm current = byKey.get(key);
        return time != Algorithm.NEVER && (current == null || time < current.time());
    }

    /** An alarm that is already earlier stays, since an early wake-up has to be harmless. */
    void request(Object key, long time) {
        if (wouldBeEarlier(key, time)) {
            cancel(key);
            Alarm alarm = new Alarm(time, set++, key);
            byKey.put(key, alarm);
            byTime.add(alarm);
        }
    }

    void cancel(Object key) {
        Alarm alarm = byKey.remove(key);
        if (alarm != null) {
            byTime.remove(alarm);
        }
    }

    /** Takes out the earliest alarm, if it is due by the limit. */
    @Nullable
    Alarm poll(long limit) {
        if (byTime.isEmpty() || byTime.first().time() > limit) {
            return null;
        }
        Alarm alarm = byTime.first();
        cancel(alarm.key());
        return alarm;
    }
}
