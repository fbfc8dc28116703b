package io.mullion.sketches;

/**
 * Finds numbers by rank in sorted {@link ExactValues}. The entries are in the order of their bits, which is that of the numbers, except
 * that the negative ones run backwards. Cost: O(n) for a rank.
 */
final class RankedNumbers {
    private final byte[] bytes;
    private final long count;
    private long negative;

    RankedNumbers(byte[] bytes) {
        this.bytes = bytes;
        count = ExactValues.total(bytes);
        for (int i = 0; i < ExactValues.size(bytes) && ExactValues.word(bytes, i) < 0; i++) {
            negative += ExactValues.count(bytes, i);
        }
    }

    long count() {
        return count;
    }

    double valueAt(long rank) {
        long place = rank < negative ? negative - 1 - rank : rank;
        boolean fromEnd = place > count / 2;
        long toPass = fromEnd ? count - 1 - place : place;
        int entry = fromEnd ? ExactValues.size(bytes) - 1 : 0;
        while (toPass >= ExactValues.count(bytes, entry)) {
            toPass -= ExactValues.count(bytes, entry);
            entry += fromEnd ? -1 : 1;
        }
        return Double.longBitsToDouble(ExactValues.word(bytes, entry));
    }
}
