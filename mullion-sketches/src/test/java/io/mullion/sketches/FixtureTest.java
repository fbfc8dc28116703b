package io.mullion.sketches;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mullion.internal.aggregate.BuiltIn;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

/**
 * Every release reads the fixtures, so they are never written again. For n of 3 and then 1,200, version 1 holds
 * a distinct count of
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

    /**
     * It was made from docs/internals/checkpoint-format.md. It has quantiles with the entries -2.5, three times 1 and twice
     * 10, and the pending 7, 1 and -4. Then it has a distinct count with the entries -5, 0 and 9, and the pending 9 and 4.
     */
    @Test
    void readsVersionTwoAndGoesOnFromIt() throws IOException {
        try (var in = new DataInputStream(new GZIPInputStream(getClass().getResourceAsStream("/version-2.gz")))) {
            Quantiles numbers = Quantiles.read(in);
            assertThat(Stream.of(0.0, 0.125, 0.5, 0.75, 1.0).map(numbers::result))
                    .containsExactly(-4.0, -2.5, 1.0, 7.0, 10.0);
            for (int i = 0; i < 1500; i++) {
                numbers.add(100 + i);
            }
            assertThat(numbers.isExact()).as("within the stored limit of 2,000").isTrue();

            DistinctCount count = DistinctCount.read(in);
            assertThat(count.result()).isEqualTo(4);
            count.addWord(-5);
            count.addWord(1);
            assertThat(count.result()).isEqualTo(5);
            assertThat(in.read()).isEqualTo(-1);
        }
    }

    @Test
    void theFunctionsKeepTheirStoredIds() {
        Stream<Object> functions = Stream.of(
                Sketches.<String>distinct(text -> text),
                Sketches.<String>distinctLong(String::length),
                Sketches.<String>median(String::length),
                Sketches.<String>exactDistinct(text -> text),
                Sketches.<String>exactDistinctLong(String::length),
                Sketches.<String>exactMedian(String::length));
        assertThat(functions.map(function -> ((BuiltIn) function).storedId().toString()))
                .containsExactly(
                        "mullion.distinct",
                        "mullion.distinctLong",
                        "mullion.quantiles",
                        "mullion.exactDistinct",
                        "mullion.exactDistinctLong",
                        "mullion.exactQuantiles");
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
