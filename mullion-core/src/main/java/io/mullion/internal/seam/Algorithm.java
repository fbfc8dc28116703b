package io.mullion.internal.seam;

import io.mullion.internal.collections.Batch;
import io.mullion.internal.collections.KeyEntry;
import io.mullion.internal.util.TimeDomain;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Runs one window definition on the state of one key at a time. It keeps nothing about any key between calls, so a
 * host may write a key's state after any call and reread it before the next.
 *
 * <p>A {@link KeyDriver} makes the calls that change a key. Every key that is due has been woken before the next
 * element is added.
 *
 * @param <T> the type of the elements
 * @param <S> the state of a key
 */
public interface Algorithm<T, S extends KeyState> {
    /** The next wake-up of a key that wants none. */
    long NEVER = Long.MIN_VALUE;

    /** Returns the state of a key that has nothing yet. */
    S newKey();

    /** Takes an element. Returns false only if the key is not empty and wants no earlier wake-up than before. */
    boolean add(S key, T element, long timestamp) throws Exception;

    /**
     * May add the elements of a batch from an index on, in a tight loop, as long as {@link #add} would return false.
     * Returns the index of the first that it has not added. It stops at a key that is null or empty.
     */
    default int addWhileQuiet(@Nullable KeyEntry[] keys, Batch<? extends T> batch, int from, int to) {
        return from;
    }

    /** Does what is due at this time, which is no later than {@link #nextWake}. An early call is harmless. */
    void wake(S key, TimeDomain domain, long time) throws Exception;

    /**
     * Ends all the key's windows before their time, as the {@code KeyPolicy} says, and drops their logs. The state is not
     * used again. Only a global window is closed without being flushed.
     */
    void close(S key) throws Exception;

    /** Returns when the key next wants waking, or {@link #NEVER}. */
    long nextWake(S key, TimeDomain domain);

    /** Tells whether the host can forget the key. An empty key has dropped all its logs. */
    boolean isEmpty(S key);

    /** Counts the elements that the key's state holds itself, in O(1). They are buffered elements, like those in its logs. */
    default long elementsOutsideLogs(S key) {
        return 0;
    }

    /** Counts the elements that their earliest window has not reported, once the final watermark has passed. */
    long unreported(S key);

    /** Lists the windows that have not been cleaned up, the earliest first. It changes no answer. */
    void list(S key, WindowListing listing);

    /**
     * Offers the windows that a firing would give something for, the earliest first, for as long as the preview wants more.
     * It changes no answer.
     */
    void preview(S key, Preview preview);

    /** Writes all of a key's state but the key itself. */
    void write(S key, DataOutput out, Storage<T> storage) throws IOException;

    /** Reads what {@link #write} wrote. */
    S read(DataInput in, Storage<T> storage) throws IOException;
}
