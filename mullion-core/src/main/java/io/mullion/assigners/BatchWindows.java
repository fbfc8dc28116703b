package io.mullion.assigners;

import io.mullion.codec.StoredId;
import io.mullion.codec.StoredType;
import io.mullion.internal.util.Phrases;
import io.mullion.internal.util.Times;
import io.mullion.triggers.Trigger;
import io.mullion.windows.TimeWindow;
import java.time.Duration;
import java.util.List;

/**
 * Groups the elements of a key as they arrive, until there are so many or a timeout after the first has run out. An
 * element past the timeout closes the batch, and opens the next. So does one that is a whole timeout before it.
 *
 * <p>A batch's window runs from its earliest element to its timeout, even if it was full before. An element is late if a
 * batch of its own would have expired. Batches take no trigger.
 */
public final class BatchWindows extends WindowAssigner<Object, TimeWindow> {
    private final long maxCount;
    private final long timeout;
    private final boolean eventTime;

    private BatchWindows(long maxCount, long timeout, boolean eventTime) {
        this.maxCount = maxCount;
        this.timeout = timeout;
        this.eventTime = eventTime;
    }

    /** Returns batches with a timeout in event time. */
    public static BatchWindows of(long maxCount, Duration timeout) {
        if (maxCount <= 0) {
            throw new IllegalArgumentException("A batch's count is " + maxCount + ". Make it at least 1.");
        }
        return new BatchWindows(maxCount, Times.positive(timeout, "A batch's timeout"), true);
    }

    /** Returns these batches with their timeout on the clock. */
    public BatchWindows inProcessingTime() {
        return new BatchWindows(maxCount, timeout, false);
    }

    /** Returns the number of elements that fill a batch. */
    public long getMaxCount() {
        return maxCount;
    }

    /** Returns the window of a batch that the element would open. */
    @Override
    public List<TimeWindow> assignWindows(Object element, long timestamp, WindowAssignerContext context) {
        long time = timeOf(timestamp, context);
        return List.of(new TimeWindow(time, Times.end(time, timeout)));
    }

    @Override
    public Trigger<Object, TimeWindow> getDefaultTrigger() {
        return endTrigger();
    }

    @Override
    public boolean isEventTime() {
        return eventTime;
    }

    @Override
    public StoredType<TimeWindow> getWindowType() {
        return StoredType.of(WindowCodecs.TIME);
    }

    @Override
    public StoredId getStoredId() {
        return builtInId("mullion.batch").with("count", maxCount).with("timeout", timeout);
    }

    @Override
    public String toString() {
        return "BatchWindows(" + maxCount + ", " + Times.show(timeout) + describeTime() + ")";
    }

    @Override
    public String describe() {
        return "batches that close at " + Phrases.elements(maxCount) + ", or " + Times.show(timeout)
                + " after their first" + inItsTime();
    }
}
