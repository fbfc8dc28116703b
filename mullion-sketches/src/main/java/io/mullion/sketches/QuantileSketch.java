package io.mullion.sketches;

import com.datadoghq.sketch.ddsketch.DDSketch;
import com.datadoghq.sketch.ddsketch.encoding.ByteArrayInput;
import com.datadoghq.sketch.ddsketch.encoding.GrowingByteArrayOutput;
import com.datadoghq.sketch.ddsketch.encoding.Input;
import com.datadoghq.sketch.ddsketch.mapping.IndexMapping;
import com.datadoghq.sketch.ddsketch.mapping.LogarithmicMapping;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;

/**
 * The sketch of {@link Quantiles}, unpacked for the length of one call: a DDSketch of the finite numbers, and counts of
 * the infinities and NaNs, which a DDSketch cannot hold. No bins are collapsed, so the error holds for every quantile. The range of a double bounds their number.
 */
final class QuantileSketch {
    /** Stored bytes depend on it. It leaves room, within the stated 1%, for rounding and for the largest doubles. */
    private static final IndexMapping MAPPING = new LogarithmicMapping(0.005);

    private static final double LARGEST = MAPPING.maxIndexableValue();

    /** An estimate has no more digits that mean anything. */
    private static final MathContext DIGITS = new MathContext(4);

    /** A store is copied each time that it grows by so many bins, and the default is small for wide ranges. */
    private static final int GROWTH = 1024;

    private final DDSketch finite = new DDSketch(MAPPING, () -> new UnboundedSizeDenseStore(GROWTH));
    private double min = Double.POSITIVE_INFINITY;
    private double max = Double.NEGATIVE_INFINITY;
    private long below;

    /** Positive infinities and NaNs. */
    private long above;

    QuantileSketch(Summary... summaries) {
        for (Summary summary : summaries) {
            if (summary.hasSketch()) {
                unpack(ByteArrayInput.wrap(summary.sketch()));
            }
            summary.forEachWord((bits, count) -> add(Double.longBitsToDouble(bits), count));
        }
    }

    private void add(double value, long count) {
        min = Math.min(min, value);
        max = Math.max(max, value);
        if (Double.isFinite(value)) {
            finite.accept(Math.max(-LARGEST, Math.min(LARGEST, value)), (double) count);
        } else if (value < 0) {
            below += count;
        } else {
            above += count;
        }
    }

    long count() {
        return below + (long) finite.getCount() + above;
    }

    /** Estimates the number at a rank, where the smallest number has rank 0. */
    double valueAt(long rank) {
        long inner = (long) finite.getCount();
        if (rank == 0 || rank < below) {
            return min;
        }
        if (rank == count() - 1 || rank >= below + inner) {
            return max;
        }
        // Aiming between two ranks keeps rounding from reaching the wrong one.
        double estimate = finite.getValueAtQuantile(Math.min(1, (rank - below + 0.5) / (inner - 1)));
        double rounded = new BigDecimal(Math.max(-LARGEST, Math.min(LARGEST, estimate)))
                .round(DIGITS)
                .doubleValue();
        return Math.max(min, Math.min(max, rounded));
    }

    byte[] pack() {
        GrowingByteArrayOutput out = GrowingByteArrayOutput.withDefaultInitialCapacity();
        try {
            out.writeDoubleLE(min);
            out.writeDoubleLE(max);
            out.writeLongLE(below);
            out.writeLongLE(above);
            finite.encode(out, true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.trimmedCopy();
    }

    private void unpack(Input in) {
        try {
            min = Math.min(min, in.readDoubleLE());
            max = Math.max(max, in.readDoubleLE());
            below += in.readLongLE();
            above += in.readLongLE();
            finite.decodeAndMergeWith(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
