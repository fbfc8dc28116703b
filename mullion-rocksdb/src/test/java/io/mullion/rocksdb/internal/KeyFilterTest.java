package io.mullion.rocksdb.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFilterTest {
    private static byte[] identity(int number) {
        return ByteBuffer.allocate(4 + Math.floorMod(number, 11)).putInt(number).array();
    }

    private static long known(KeyFilter filter, int from, int to) {
        return IntStream.range(from, to)
                .filter(number -> filter.mayContain(identity(number)))
                .count();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 3, 500, 10_000, 1L << 40})
    void aStoredKeyIsNeverDeniedHoweverFullTheFilterIs(long bytes) {
        KeyFilter filter = new KeyFilter(bytes);
        IntStream.range(0, 20_000).forEach(number -> filter.add(identity(number)));
        IntStream.range(100, 20_000).forEach(number -> filter.remove(identity(number)));

        assertThat(known(filter, 0, 100)).isEqualTo(100);
        assertThat(filter.bytes()).isBetween(1L, Math.max(1, bytes));
    }

    /** With 20 counters for each key, 1 - exp(-1 / 20) of the others share one, which is 4.9%. */
    @Test
    void itDeniesMostOtherKeysAlsoAfterManyHaveComeAndGone() {
        KeyFilter filter = new KeyFilter(40_960);
        int stored = 4_096;
        for (int number = 0; number < 200_000; number++) {
            filter.add(identity(number));
            if (number >= stored) {
                filter.remove(identity(number - stored));
            }
        }

        assertThat(known(filter, 200_000 - stored, 200_000)).isEqualTo(stored);
        assertThat(known(filter, 0, 100_000)).isBetween(4_400L, 5_400L);
    }
}
