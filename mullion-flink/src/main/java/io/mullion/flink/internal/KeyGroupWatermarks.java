package io.mullion.flink.internal;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/**
 * The watermark of each key group of one subtask. Flink forgets the watermark at a restore, and a key without state
 * cannot remember it, so a late element would bring back a window that has fired. After an unaligned checkpoint the
 * subtasks' watermarks differ. When rescaling redistributes the key groups, each group therefore keeps its own
 * watermark.
 */
final class KeyGroupWatermarks {
    private final int firstGroup;
    private final long[] restored;
    private long highestRestored = Long.MIN_VALUE;
    private long current = Long.MIN_VALUE;
    private long beforeFinal = Long.MIN_VALUE;

    KeyGroupWatermarks(int firstGroup, int groups) {
        this.firstGroup = firstGroup;
        this.restored = new long[groups];
        Arrays.fill(restored, Long.MIN_VALUE);
    }

    void raise(long watermark) {
        current = Math.max(current, watermark);
        if (current != Long.MAX_VALUE) {
            beforeFinal = current;
        }
    }

    /** Forgets the final watermark, or a job that starts from a drained savepoint would drop every element as late. */
    void finish() {
        current = beforeFinal;
    }

    /** Tells whether the stream has caught up with all restored watermarks, so that {@link #current} holds for every key. */
    boolean isUniform() {
        return current >= highestRestored;
    }

    long current() {
        return current;
    }

    long of(int group) {
        return Math.max(current, restored[group - firstGroup]);
    }

    /** Writes each run of key groups that have one watermark. */
    void write(DataOutput out) throws IOException {
        int end = firstGroup + restored.length;
        for (int from = firstGroup, to = from + 1; to <= end; to++) {
            if (to == end || of(to) != of(from)) {
                out.writeBoolean(true);
                out.writeInt(from);
                out.writeInt(to);
                out.writeLong(of(from));
                from = to;
            }
        }
        out.writeBoolean(false);
    }

    /**
     * Reads what any subtask wrote, and keeps the watermarks of this subtask's key groups. Returns whether this
     * subtask's first key group was among them.
     */
    boolean read(DataInput in) throws IOException {
        boolean hadFirst = false;
        while (in.readBoolean()) {
            int from = Math.max(0, in.readInt() - firstGroup);
            int to = Math.min(restored.length, in.readInt() - firstGroup);
            long watermark = in.readLong();
            if (from < to) {
                Arrays.fill(restored, from, to, watermark);
                highestRestored = Math.max(highestRestored, watermark);
                hadFirst |= from == 0;
            }
        }
        return hadFirst;
    }
}
