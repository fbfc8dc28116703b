package io.mullion.sketches;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/**
 * Every release reads the fixture, so it is never written again. For n of 3 and then 1,200 it holds a distinct count of
 * the numbers 1 to n and their texts, and the quantiles of -n to n with both infinities.
 */
class FixtureTest {
    @Test
    void readsVersionOneAndGoesOnFromIt() throws IOException {
        try (var in = new DataInputStream(new GZIPInputStream(getClass().getResourceAsStream("/version-1.gz")))) {
            for (int n : new int[] {3, 1200}) {
                DistinctCount count = DistinctCount.read(in);
                long stored = count.result();
                assertThat(stored).isCloseTo(2L * n, withinPercentage(2));
                for (int i = 1; i <= n; i++) {
                    count.add(i);
                    count.add(Integer.toString(i));
                }
                assertThat(count.result()).as("the same values again").isEqualTo(stored);

                Quantiles numbers = Quantiles.read(in);
                assertThat(numbers.result(0)).isEqualTo(Double.NEGATIVE_INFINITY);
                assertThat(numbers.result(0.25)).isCloseTo(-(n + 1) / 2.0, withinPercentage(1));
                assertThat(numbers.result(0.5)).isEqualTo(0);
                assertThat(numbers.result(0.75)).isCloseTo((n + 1) / 2.0, withinPercentage(1));
                assertThat(numbers.result(1)).isEqualTo(Double.POSITIVE_INFINITY);
            }
            assertThat(in.read()).isEqualTo(-1);
        }
    }

    @Test
    void refusesALaterVersion() {
        byte[] later = {3, 0, 0, 0, 0, 0, 0};
        assertThatThrownBy(() -> Quantiles.read(Stored.input(later)))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("version 3");
        assertThatThrownBy(() -> new DistinctCount(later).add(1)).hasMessageContaining("version 3");
    }
}
