package io.mullion.sketches;

import com.dynatrace.hash4j.distinctcount.UltraLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Counts distinct values. Up to a limit it keeps their 64-bit hashes and is exact, unless two collide: among n values
 * the chance of that is n² in 3.7 × 10¹⁹. Beyond the limit an UltraLogLog estimates the count with a standard error of
 * 0.6%, in at most 24 KB. The result does not depend on the order of the values, nor on how counts with one limit were
 * merged. Not thread-safe.
 */
public final class DistinctCount extends Summary {
    // Stored bytes depend on these.
    private static final Hasher64 TEXTS = Hashing.komihash5_0(0);
    private static final Hasher64 NUMBERS = Hashing.komihash5_0(1);
    private static final int PRECISION = 14;

    /** Starts with no values, and is exact up to 1,000 different ones. */
    public DistinctCount() {
        this(empty());
    }

    /**
     * Starts with no values, and takes 8 to 16 bytes for each different one while it is exact.
     *
     * @param exactUpTo how many different values it counts exactly; 1,000 or more, or {@link Integer#MAX_VALUE} for all
     */
    public DistinctCount(int exactUpTo) {
        this(ExactValues.empty(exactUpTo, false));
    }

    DistinctCount(byte[] bytes) {
        super(bytes);
    }

    /** Adds a text. Null is no value, as in SQL. */
    public void add(@Nullable CharSequence value) {
        if (value != null) {
            addWord(TEXTS.hashCharsToLong(value));
        }
    }

    /** Adds a whole number, which differs from every text. */
    public void add(long value) {
        addWord(NUMBERS.hashLongToLong(value));
    }

    /** While the count is exact, the hashes are sorted and unique. */
    @Override
    void insert(long hash) {
        int high = size();
        int low = hasSketch() ? high : 0;
        while (low < high) {
            int middle = (low + high) >>> 1;
            long held = word(middle);
            if (held == hash) {
                return;
            } else if (held < hash) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        insert(low, hash);
    }

    /** Adds the values of another count, which stays as it is. */
    public void merge(DistinctCount other) {
        include(other);
    }

    @Override
    byte[] sketchOf(Summary... summaries) {
        UltraLogLog all = UltraLogLog.create(PRECISION);
        for (Summary summary : summaries) {
            if (summary.hasSketch()) {
                UltraLogLog own = UltraLogLog.wrap(summary.sketch());
                all = all.isEmpty() ? own : all.add(own);
            }
            UltraLogLog target = all;
            summary.forEachWord((hash, count) -> target.add(hash));
        }
        return all.getState();
    }

    /** Returns the number of distinct values. */
    public long result() {
        if (isExact()) {
            return holdsExactValues() ? ExactValues.size(bytes) : size();
        }
        return Math.max(EXACT + 1, Math.round(UltraLogLog.wrap(sketchOf(this)).getDistinctCountEstimate()));
    }

    /** Tells whether the result is exact, and no estimate. */
    public boolean isExact() {
        return sortAndCheckExact();
    }

    /** Writes the count, in a form that every later release reads. */
    public void write(DataOutput out) throws IOException {
        writeBytes(out);
    }

    /** Reads exactly the bytes that {@link #write} wrote. */
    public static DistinctCount read(DataInput in) throws IOException {
        return new DistinctCount(readBytes(in));
    }
}
