package io.mullion.flink.internal;

import io.mullion.internal.util.TimeDomain;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.java.tuple.Tuple2;
import org.jspecify.annotations.Nullable;

/** What a host needs of Flink's keyed state and timers. All of it is about Flink's current key. */
interface KeyedStateAccess<T> {
    /** How the back end keeps state. */
    enum Kind {
        HEAP,
        SERIALIZING,
        /** Keys come one after another, and each one's timers all fire when the next begins. */
        BATCH
    }

    Kind kind();

    /** Returns a limit that suits the back end and the job's checkpoints. */
    DirtyKeyLimit newDirtyKeyLimit();

    /** Makes a key the current one, and returns the one before. */
    @Nullable
    Object switchKey(@Nullable Object key);

    /** Returns a key that stays as it is when Flink reuses the element that it came from. */
    Object copyKey(Object key);

    /** Returns an element that stays as it is when Flink reuses the object that it came in. */
    T keepElement(T element);

    ValueState<byte[]> bytes();

    /** Returns a log's elements with their tags. The handle is good until the next is asked for. */
    ListState<Tuple2<T, Long>> log(long id) throws Exception;

    void setTimer(TimeDomain domain, long time);

    void deleteTimer(TimeDomain domain, long time);
}
