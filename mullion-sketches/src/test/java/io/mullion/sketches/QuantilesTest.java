package io.mullion.sketches;

import static java.lang.Double.MAX_VALUE;
import static java.lang.Double.NEGATIVE_INFINITY;
import static java.lang.Double.NaN;
import static java.lang.Double.POSITIVE_INFINITY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.mullion.internal.util.BinaryIo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuantilesTest {
    private static Quantiles of(double... values) {
        return repeating(1, values);
    }

    private static Quantiles repeating(int times, double... values) {
        Quantiles numbers = new Quantiles();
        for (int i = 0; i < times; i++) {
            Arrays.stream(values).forEach(numbers::add);
        }
        return numbers;
    }

    @Test
    void interpolatesAsAPersonWould() {
        assertThat(of().result(0.5)).isNull();
        assertThat(of(7).result(0.3)).isEqualTo(7);
        assertThat(of(0.2, 0.1).result(0.5)).isEqualTo(0.15);
        assertThat(of(10, 40, 20, 30).result(0.9)).isEqualTo(37);
        assertThat(of(0, 1000).result(99.9 / 100)).isEqualTo(999);
        assertThat(of(-MAX_VALUE, MAX_VALUE).result(0.5)).isEqualTo(0);
        assertThat(of(-0.0).result(0.5)).hasToString("0.0");
        assertThat(of(IntStream.rangeClosed(1, 1000).asDoubleStream().toArray()).result(0.99))
                .isEqualTo(990.01);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1001})
    void takesEveryDouble(int times) {
        Quantiles ends = repeating(times, NEGATIVE_INFINITY, -MAX_VALUE, 0, MAX_VALUE, POSITIVE_INFINITY);
        assertThat(ends.result(0.1)).isEqualTo(NEGATIVE_INFINITY);
        assertThat(ends.result(0.25)).isCloseTo(-MAX_VALUE, within(MAX_VALUE / 100));
        assertThat(ends.result(0.5)).isEqualTo(0);
        assertThat(ends.result(0.75)).isCloseTo(MAX_VALUE, within(MAX_VALUE / 100));
        assertThat(ends.result(0.9)).isEqualTo(POSITIVE_INFINITY);
        assertThat(repeating(times, POSITIVE_INFINITY).result(0.5)).isEqualTo(POSITIVE_INFINITY);
        assertThat(repeating(times, NEGATIVE_INFINITY, POSITIVE_INFINITY).result(0.5))
                .isNaN();
        assertThat(repeating(times, 1, NaN, 2).result(0)).isNaN();
        assertThat(repeating(times, 12.34567).result(0.5)).isEqualTo(12.34567);
        assertThat(repeating(times, Double.MIN_VALUE).result(0.5)).isEqualTo(Double.MIN_VALUE);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.1, 99, NaN})
    void refusesWhatIsNoFraction(double fraction) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> of(1).result(fraction))
                .withMessageContaining("from 0 to 1");
        assertThatIllegalArgumentException().isThrownBy(() -> Sketches.<Double>quantile(fraction, x -> x));
    }

    @Test
    void staysSmall() {
        Random random = new Random(1);
        assertThat(of(1, 2, 3).bytes.length).isLessThan(32);
        Quantiles usual = of(DoubleStream.generate(() -> Math.pow(10, 6 * random.nextDouble()))
                .limit(1_000_000)
                .toArray());
        usual.add(1e300);
        assertThat(usual.bytes.length).isLessThan(16 * 1024);
    }

    @Test
    void agreesWithSortingInAnyOrderAndGrouping() throws IOException {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(seed);
            int shape = seed % 4;
            int size = List.of(1 + random.nextInt(20), 1000, 1001, 2002, 1 + random.nextInt(9000))
                    .get(seed % 5);
            double[] sorted =
                    DoubleStream.generate(() -> draw(shape, random)).limit(size).toArray();
            Quantiles whole = of(sorted);
            Arrays.sort(sorted);
            List<Double> shuffled =
                    new ArrayList<>(Arrays.stream(sorted).boxed().toList());
            Collections.shuffle(shuffled, random);
            Quantiles merged = inParts(shuffled, random);

            assertThat(merged.result(0)).isEqualTo(sorted[0]);
            assertThat(merged.result(1)).isEqualTo(sorted[size - 1]);
            for (double fraction : new double[] {0.0001, 0.25, 0.5, 0.99, 0.9999, random.nextInt(1000) / 1000.0}) {
                double position = fraction * (size - 1);
                double low = sorted[(int) position];
                double high = sorted[(int) Math.ceil(position)];
                double truth = low + (high - low) * (position % 1);
                double error = Math.max(Math.abs(low), Math.abs(high)) * (size <= 1000 ? 1e-12 : 0.01);
                assertThat(merged.result(fraction))
                        .as("seed %d, quantile %s", seed, fraction)
                        .isEqualTo(whole.result(fraction))
                        .isCloseTo(truth, within(error))
                        .isBetween(sorted[0], sorted[size - 1]);
            }
        }
    }

    private static double draw(int shape, Random random) {
        return switch (shape) {
            case 0 -> random.nextInt(7) - 3;
            case 1 -> random.nextGaussian();
            case 2 -> Math.exp(3 * random.nextGaussian());
            default -> Math.scalb(random.nextGaussian(), random.nextInt(1800) - 900);
        };
    }

    private static Quantiles inParts(List<Double> values, Random random) throws IOException {
        if (random.nextInt(5) < 3) {
            Quantiles numbers = new Quantiles();
            values.forEach(numbers::add);
            return random.nextBoolean() ? numbers : Stored.reread(numbers);
        }
        int cut = random.nextInt(values.size() + 1);
        int end = cut + random.nextInt(values.size() - cut + 1);
        Quantiles a = inParts(values.subList(0, cut), random);
        Quantiles b = inParts(values.subList(cut, end), random);
        byte[] before = BinaryIo.bytesOf(b::write);
        a.merge(b);
        values.subList(end, values.size()).forEach(a::add);
        assertThat(BinaryIo.bytesOf(b::write)).isEqualTo(before);
        return a;
    }
}
