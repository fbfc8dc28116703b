package io.mullion.table.aggregate;

import io.mullion.table.value.Decimal;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;

/**
 * The places of a running sum that never rounds.
 *
 * <p>Invariant: the sum is {@code unscaled / 10^scale + overflow}. Adding allocates nothing while the total and the
 * number fit a {@code long} at the finer of their scales.
 */
final class ExactSum {

    /** The word of the unscaled part. The next has its scale. */
    private final int word;

    private final int overflow;

    ExactSum(Accumulator.Layout layout) {
        word = layout.words(2);
        overflow = layout.overflowSlot();
    }

    void add(Accumulator state, long addend, int scale) {
        long[] words = state.words;
        long sum = words[word] + addend;
        if (words[word + 1] == scale && !overflows(words[word], addend, sum)) {
            words[word] = sum;
        } else {
            addRescaling(state, addend, scale);
        }
    }

    private void addRescaling(Accumulator state, long addend, int addendScale) {
        long[] words = state.words;
        int scale = (int) words[word + 1];
        long myFactor = Decimal.powerOfTen(Math.max(0, addendScale - scale));
        long theirFactor = Decimal.powerOfTen(Math.max(0, scale - addendScale));
        long mine = words[word] * myFactor;
        long theirs = addend * theirFactor;
        if (productFits(words[word], myFactor)
                && productFits(addend, theirFactor)
                && !overflows(mine, theirs, mine + theirs)) {
            words[word] = mine + theirs;
            words[word + 1] = Math.max(scale, addendScale);
        } else {
            state.set(overflow, value(state));
            words[word] = addend;
            words[word + 1] = addendScale;
        }
    }

    private static boolean overflows(long a, long b, long sum) {
        return ((a ^ sum) & (b ^ sum)) < 0;
    }

    static boolean productFits(long a, long b) {
        return Math.multiplyHigh(a, b) == (a * b) >> 63;
    }

    void add(Accumulator state, BigDecimal number) {
        state.set(overflow, state.get(overflow) instanceof BigDecimal before ? before.add(number) : number);
    }

    void merge(Accumulator state, Accumulator other) {
        add(state, other.words[word], (int) other.words[word + 1]);
        if (other.get(overflow) instanceof BigDecimal more) {
            add(state, more);
        }
    }

    BigDecimal value(Accumulator state) {
        var small = BigDecimal.valueOf(state.words[word], (int) state.words[word + 1]);
        return state.get(overflow) instanceof BigDecimal more ? small.add(more) : small;
    }

    void write(Accumulator state, DataOutput out) throws IOException {
        out.writeByte((int) state.words[word + 1]);
        out.writeLong(state.words[word]);
        out.writeUTF(state.get(overflow) instanceof BigDecimal more ? more.toString() : "");
    }

    void read(Accumulator state, DataInput in) throws IOException {
        state.words[word + 1] = in.readByte();
        state.words[word] = in.readLong();
        String digits = in.readUTF();
        state.set(overflow, digits.isEmpty() ? null : new BigDecimal(digits));
    }
}
