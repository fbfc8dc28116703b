package io.mullion.sketches;

/**
 * The numbers in sorted {@link WordCounts}. Those are in the order of their bits, which is that of the numbers, except
 * that the negative ones run backwards. Cost: O(n) for a rank.
 */
final class CountedNumbers {
    private final byte[] bytes;
    private final long count;
    private long negative;

    CountedNumbers(byte[] bytes) {
        this.bytes = bytes;
        count = WordCounts.total(bytes);
        for (int i = 0; i < WordCounts.size(bytes) && WordCounts.word(bytes, i) < 0; i++) {
            negative += WordCounts.count(bytes, i);
        }
    }

    long count() {
        return count;
    }

    double valueAt(long rank) {
        long place = rank < negative ? negative - 1 - rank : rank;
        boolean fromEnd = place > count / 2;
        long toPass = fromEnd ? count - 1 - place : place;
        int entry = fromEnd ? WordCounts.size(bytes) - 1 : 0;
        while (toPass >= WordCounts.count(bytes, entry)) {
            toPass -= WordCounts.count(bytes, entry);
            entry += fromEnd ? -1 : 1;
        }
        return Double.longBitsToDouble(WordCounts.word(bytes, entry));
    }
}
