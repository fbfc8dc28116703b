package io.mullion.internal.seam;

import io.mullion.assigners.WindowAssigner;
import io.mullion.assigners.WindowStagger;
import io.mullion.evictors.Evictor;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/** What one running window definition has that belongs to no key: its times, its stagger and its counts. */
public final class Progress extends WindowAssigner.WindowAssignerContext implements Evictor.EvictorContext {
    private static final long UNCHOSEN = -1;

    /** The watermark. It is raised before the keys that it makes due are woken. */
    public long watermark = Long.MIN_VALUE;

    /** The clock. It is raised before the keys that it makes due are woken. */
    public long clock;

    /**
     * Whether the keys that are due at the clock's own millisecond have yet to be woken. A host on a wall clock lets a
     * millisecond end first, so that a window does not fire and then open again within its last one.
     */
    public boolean tickPending;

    /** Results emitted. */
    public long results;

    /** Elements that came after all their windows had expired. */
    public long late;

    /** Elements that entered some of their windows, and came after others had expired. */
    public long partlyLate;

    /** The most milliseconds by which the watermark had to be lower for one of those to enter all its windows. */
    public long partlyLateBy;

    /** Elements that were not late, but that the assigner gave no window. */
    public long unassigned;

    /** Elements that their earliest window dropped without having reported them. */
    public long unfinished;

    private long stagger = UNCHOSEN;

    /** Starts before the first watermark, with the clock at 0. */
    public Progress() {}

    @Override
    public long getCurrentProcessingTime() {
        return clock;
    }

    @Override
    public long getCurrentWatermark() {
        return watermark;
    }

    @Override
    public long getStaggerOffset(WindowStagger kind, long size) {
        if (stagger == UNCHOSEN) {
            stagger = super.getStaggerOffset(kind, size);
        }
        return stagger % size;
    }

    /** Returns the time through which the clock has made keys due. */
    public long clockPassed() {
        return tickPending ? clock - 1 : clock;
    }

    /** Writes all of it. A millisecond that has not ended begins again after a restore. */
    public void write(DataOutput out) throws IOException {
        for (long value : new long[] {
            watermark, clockPassed(), stagger, results, late, unassigned, unfinished, partlyLate, partlyLateBy
        }) {
            out.writeLong(value);
        }
    }

    /** Reads what {@link #write} wrote, in a version of the format. */
    public void read(DataInput in, int version) throws IOException {
        watermark = in.readLong();
        clock = in.readLong();
        stagger = in.readLong();
        results = in.readLong();
        late = in.readLong();
        unassigned = in.readLong();
        unfinished = in.readLong();
        if (version > 1) {
            partlyLate = in.readLong();
            partlyLateBy = in.readLong();
        }
    }
}
