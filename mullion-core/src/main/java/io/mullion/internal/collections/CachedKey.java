package io.mullion.internal.collections;

import io.mullion.internal.util.TimeDomain;
import io.mullion.internal.util.Times;
import org.jspecify.annotations.Nullable;

/**
 * A key in a {@link Cache}: its state, and what a host over stored bytes keeps beside that. It takes the state's place in
 * the table and in the queues, so that the heap host's states need none of these fields.
 *
 * @param <S> the state of a key
 */
public final class CachedKey<S extends KeyEntry> extends KeyEntry {
    /** The algorithm's state. */
    public final S state;

    /** Whether the host has stored bytes for the key. */
    public boolean stored;

    /** The bytes under which the key was found, if its host keeps them to write it again. */
    public byte @Nullable [] identity;

    /** Whether the key's stored timers may hold a copy of those bytes, where a host stores its own timers. */
    public boolean copiedToTimers;

    /** Whether the key has been used since it last came up to leave. */
    public boolean used;

    /** The id of the key's next log, where a host numbers the logs of each key apart. */
    public long nextLogId;

    /** The length of the key's bytes when they were last seen. */
    public int lastLength;

    /** The changes since the key was last weighed. */
    public int changes;

    /** The changes that may pass before it is weighed again. */
    public int weighingGap;

    // The cache's own: the key's neighbours in order of age, and what it counts for.
    @Nullable
    CachedKey<S> older;

    @Nullable
    CachedKey<S> newer;

    long weight;

    // Whether the key is dirty and since when, and its neighbours among those that are, in the order in which they
    // became so.
    boolean dirty;
    int dirtySinceMark;

    @Nullable
    CachedKey<S> olderDirty;

    @Nullable
    CachedKey<S> newerDirty;

    // The two alarms, in line, so that setting one allocates nothing.
    private long eventTime = Times.NONE;
    private long eventOrder;
    private long clockTime = Times.NONE;
    private long clockOrder;

    /** Takes a state that is bound to its key. The key has no alarm yet. */
    public CachedKey(S state) {
        this.state = state;
        bind(state.key());
    }

    /** Tells whether the key has changed since it was last read or written. */
    public boolean isDirty() {
        return dirty;
    }

    /** Returns what the key counts for in its cache. */
    public long weight() {
        return weight;
    }

    /** Returns the time of an alarm, or {@link Times#NONE}. */
    public long alarmTime(TimeDomain domain) {
        return domain == TimeDomain.EVENT ? eventTime : clockTime;
    }

    /** Returns an alarm with its order, which equals {@link Alarm#NONE} if the key has none. */
    public Alarm alarm(TimeDomain domain) {
        long time = alarmTime(domain);
        return time == Times.NONE ? Alarm.NONE : new Alarm(time, domain == TimeDomain.EVENT ? eventOrder : clockOrder);
    }

    /** Notes an alarm's time, for a host whose timers keep no order of ours. {@link Times#NONE} clears the alarm. */
    public void setAlarm(TimeDomain domain, long time) {
        setAlarm(domain, time, 0);
    }

    /** Notes an alarm's time, and its order among those with that time. */
    public void setAlarm(TimeDomain domain, long time, long order) {
        if (domain == TimeDomain.EVENT) {
            eventTime = time;
            eventOrder = order;
        } else {
            clockTime = time;
            clockOrder = order;
        }
    }
}
