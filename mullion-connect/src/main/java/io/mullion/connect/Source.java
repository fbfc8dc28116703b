package io.mullion.connect;

import io.mullion.time.TimestampAssigner;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Gives a job its elements, and knows how far it has got. It knows nothing of watermarks, or of when checkpoints are
 * taken. All calls come from the runner's thread, and an exception from any ends the run.
 *
 * <p>The contract: a source that is opened at a {@link #position} gives exactly the elements that followed it, in the
 * same order within each partition.
 *
 * @param <T> the type of the elements
 */
public interface Source<T> {
    /** Goes to {@link ConnectorContext#position}, or to the start if that is empty. */
    void open(ConnectorContext context) throws Exception;

    /**
     * Adds the next elements to a batch, if there are any. Some hundreds are a good number: the runner can stop, or take
     * a checkpoint, only between two calls.
     *
     * @param wait how long the call may wait for a first element. It need not wait at all
     */
    Status poll(Batch<T> batch, Duration wait) throws Exception;

    /** Returns where to go on after all the elements that have been given. It is called only between two polls. */
    Map<String, String> position() throws Exception;

    /**
     * Is called when a checkpoint with this position is on the disk. The elements before the position will not be asked
     * for again. The source may have been polled since. After a restart, this is called again with the restored position.
     */
    default void commit(Map<String, String> position) throws Exception {}

    /** Frees what the source holds. It is the last call, also if {@link #open} has failed. */
    default void close() throws Exception {}

    /** What a source knows of the elements that it has not yet given. */
    enum Status {
        /** There may be more at once, or the source cannot tell. The runner polls again without a pause. */
        MORE,

        /**
         * The source has nothing more for now. Since it last returned this status, each partition has either given an
         * element, or been checked and found empty. Only this status counts as silence, so a backlog or an outage never makes a partition idle.
         */
        CAUGHT_UP,

        /** There will be no more elements. In a run that {@linkplain ConnectorContext#isOnce reads once}, that holds for this run. */
        END
    }

    /**
     * Takes the elements of one poll.
     *
     * @param <T> the type of the elements
     */
    interface Batch<T> {
        /** Adds an element without a timestamp of its own. */
        default void add(T element) {
            add(element, TimestampAssigner.NO_TIMESTAMP);
        }

        /** Adds an element with a timestamp, which the watermark strategy's assigner may replace. */
        void add(T element, long timestamp);

        /** Adds elements without timestamps of their own. The list may be read in place, so leave it alone until the next poll. */
        default void addAll(List<? extends T> elements) {
            elements.forEach(this::add);
        }

        /** Adds something that could not be decoded. See {@link Connect#writeBadElements}. */
        void addBad(Object undecoded, Exception cause);

        /**
         * Says that the next elements are of this partition, also in later polls. Each partition has its own watermark,
         * and the least counts. A partition holds the watermark back from the poll in which it is first named, so name
         * them all in the first poll of each run. A source with one order of elements names none.
         */
        void partition(String name);

        /** Says that a partition will give no more in this run, and so no longer holds the watermark back. */
        void endPartition(String name);
    }
}
