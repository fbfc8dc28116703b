package io.mullion.sketches;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.internal.util.BinaryIo;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Summaries with a limit of their own, against sorting. */
class ExactSummariesTest {
    private static final int LIMIT = 1500;
    private static final int COUNT = 8193;

    private record Both(Quantiles numbers, DistinctCount different) {
        Both() {
            this(new Quantiles(LIMIT), new DistinctCount(LIMIT));
        }

        void add(long value) {
            numbers.add((double) value);
            different.add(value);
        }
    }

    /** Adds the values to parts of uneven size, and merges those at random, some through their bytes. */
    private static Both inParts(long[] values, Random random) throws IOException {
        List<Both> parts = new ArrayList<>();
        for (int i = random.nextInt(40); i >= 0; i--) {
            parts.add(new Both());
        }
        for (long value : values) {
            parts.get(random.nextInt(random.nextInt(parts.size()) + 1)).add(value);
        }
        while (parts.size() > 1) {
            Both other = parts.remove(random.nextInt(parts.size()));
            if (random.nextBoolean()) {
                other = new Both(Stored.reread(other.numbers), Stored.reread(other.different));
            }
            byte[] before = other.numbers.bytes.clone();
            Both target = parts.get(random.nextInt(parts.size()));
            target.numbers.merge(other.numbers);
            target.different.merge(other.different);
            assertThat(Arrays.equals(other.numbers.bytes, before)).isTrue();
        }
        return parts.get(0);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 21, 129, LIMIT - 1, LIMIT, LIMIT + 1, 5000})
    void areExactUpToTheLimitHoweverTheyAreMerged(int different) throws IOException {
        for (int seed = 0; seed < 10; seed++) {
            var random = new Random(seed);
            long[] values = new long[COUNT];
            for (int i = 0; i < COUNT; i++) {
                values[i] = 1001L * ((i < different ? i : random.nextInt(different)) - different / 3);
            }
            Both merged = inParts(values, random);
            Arrays.sort(values);
            // Beyond the limit the truth is the sketch of one pass, whose error other tests bound.
            var sketch = new Both(new Quantiles(), new DistinctCount());
            Arrays.stream(values).forEach(sketch::add);

            boolean exact = different <= LIMIT;
            assertThat(merged.numbers.isExact()).isEqualTo(exact);
            assertThat(merged.different.isExact()).isEqualTo(exact);
            assertThat(merged.different.result()).isEqualTo(exact ? different : sketch.different.result());
            for (int rank = 0; rank < COUNT; rank += 128) {
                double fraction = rank / (COUNT - 1.0);
                assertThat(merged.numbers.result(fraction))
                        .as("seed %d, rank %d", seed, rank)
                        .isEqualTo(exact ? Double.valueOf((double) values[rank]) : sketch.numbers.result(fraction));
            }
        }
    }

    @Test
    void rankInfinitiesAtTheEndsAndAreSpoiledByNaN() {
        var numbers = new Quantiles(LIMIT);
        assertThat(numbers.result(0.5)).isNull();
        for (double value : new double[] {Double.POSITIVE_INFINITY, -0.0, -3, Double.NEGATIVE_INFINITY, 0.0}) {
            numbers.add(value);
        }
        assertThat(List.of(0.0, 0.25, 0.375, 0.5, 1.0).stream().map(numbers::result))
                .containsExactly(Double.NEGATIVE_INFINITY, -3.0, -1.5, 0.0, Double.POSITIVE_INFINITY);
        numbers.add(Double.NaN);
        assertThat(numbers.result(0)).isNaN();
    }

    @Test
    void mergeWithThoseOfVersionOneAndWithThemselves() {
        var plain = new Quantiles();
        var counted = new Quantiles(LIMIT);
        plain.add(1);
        counted.add(3);
        counted.add(3);
        assertThat(counted.result(0.5)).isEqualTo(3);
        plain.merge(counted);
        assertThat(plain.result(0.25)).isEqualTo(2);
        counted.merge(plain);
        counted.merge(counted);
        // 1, 1 and eight times 3.
        assertThat(counted.result(0.125)).isEqualTo(1.25);
    }

    @Test
    void equalNumbersTakeNoRoom() {
        var numbers = new Quantiles(LIMIT);
        for (int i = 0; i < 100_000; i++) {
            numbers.add(i % 21);
        }
        assertThat(numbers.bytes.length).isLessThan(1500);
    }

    @Test
    void haveTheDocumentedBytes() throws IOException {
        byte[] stored = HexFormat.of()
                .parseHex("0210" + "000005dc" + "00000001" + "00000001" + "3ff0000000000000" + "0000000000000002"
                        + "4000000000000000");
        var numbers = new Quantiles(LIMIT);
        numbers.add(1);
        numbers.add(1);
        assertThat(numbers.isExact()).isTrue();
        numbers.add(2);
        assertThat(BinaryIo.bytesOf(numbers::write)).isEqualTo(stored);
        assertThat(Quantiles.read(Stored.input(stored)).result(0.75)).isEqualTo(1.5);
    }

    @Test
    void refuseALimitBelowTheDefault() {
        assertThatThrownBy(() -> new DistinctCount(999)).hasMessageContaining("1,000 or more");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"2e23", "-8.41e21", "1e23", "0.1", "0.30000000000000004", "5e-324", "0", "1.7976931348623157e308"
            })
    void doublesGetTheFewestDigitsOnEveryJava(String text) {
        assertThat(Decimals.shortest(Double.parseDouble(text))).isEqualByComparingTo(new BigDecimal(text));
    }
}
