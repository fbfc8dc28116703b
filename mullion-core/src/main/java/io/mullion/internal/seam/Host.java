package io.mullion.internal.seam;

import io.mullion.internal.util.TimeDomain;
import java.io.IOException;

/**
 * Keeps the keys of one window definition for a {@link KeyDriver}: it finds a key, holds the key's one alarm in each kind
 * of time, and forgets the key when it is told to. When an alarm is due, the host takes it away and has the driver wake
 * the key.
 *
 * <p>A change of a key starts with {@link #beginChange}. Unless it fails, it ends with {@link #keep} or {@link #drop}
 * before the next starts. A host that also moves time and lists its keys is a {@link JobHost} too.
 *
 * @param <E> the host's entry for a key, which may be the state itself
 * @param <S> the state of a key
 */
public interface Host<E, S extends KeyState> {
    /** Returns the entry of a key. A key that has none gets one, with an empty state and no alarm. */
    E find(Object key) throws IOException;

    /** Returns a key's state, bound to the key, which the algorithm is about to change. */
    S beginChange(E entry) throws IOException;

    /** Returns the time of a key's alarm, or {@link Algorithm#NEVER} if it has none. */
    long alarmTime(E entry, TimeDomain domain);

    /** Sets an alarm for a key that has none in this kind of time. */
    void setAlarm(E entry, TimeDomain domain, long time) throws IOException;

    /** Takes away an alarm that a key has. */
    void cancelAlarm(E entry, TimeDomain domain) throws IOException;

    /** Keeps a key that has changed. Its alarms are up to date. */
    void keep(E entry) throws IOException;

    /** Forgets a key that is empty. It has no alarm and no log. */
    void drop(E entry) throws IOException;
}
