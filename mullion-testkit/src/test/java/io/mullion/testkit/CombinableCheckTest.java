package io.mullion.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.mullion.codec.Codec;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.ReduceFunction;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;

/** Each part of the promise can be found broken, with a small counterexample. */
class CombinableCheckTest {
    private static final List<Long> NUMBERS =
            LongStream.rangeClosed(1, 40).boxed().toList();

    private static AbstractThrowableAssert<?, ?> failureOf(CombinableCheck<?> check) {
        return assertThatThrownBy(check::verify).isExactlyInstanceOf(AssertionError.class);
    }

    /** Collects a set, and merges as it is told. */
    private record Distinct(BinaryOperator<Set<Long>> merger) implements AggregateFunction<Long, Set<Long>, Set<Long>> {
        @Override
        public Set<Long> createAccumulator() {
            return new TreeSet<>();
        }

        @Override
        public Set<Long> add(Long value, Set<Long> set) {
            set.add(value);
            return set;
        }

        @Override
        public Set<Long> getResult(Set<Long> set) {
            return set;
        }

        @Override
        public Set<Long> merge(Set<Long> a, Set<Long> b) {
            return merger.apply(a, b);
        }
    }

    private static CombinableCheck<Set<Long>> merging(BinaryOperator<Set<Long>> merger) {
        return CombinableCheck.of(new Distinct(merger), NUMBERS);
    }

    private static Set<Long> into(Set<Long> a, Set<Long> b) {
        a.addAll(b);
        return a;
    }

    @Test
    void anHonestFunctionPasses() {
        merging(CombinableCheckTest::into).verify();
        CombinableCheck.of(Long::sum, SampleCodecs.byText(Long::valueOf), NUMBERS)
                .verify();
    }

    @Test
    void order() {
        failureOf(CombinableCheck.of((a, b) -> a, SampleCodecs.byText(text -> text), List.of("x", "y", "y")))
                .hasMessage("""
                The function is not combinable (seed 0): the order of the elements matters.

                  [x, y] gives x
                  [y, x] gives y""");
    }

    @Test
    void aFaultThatNeedsTwoAmongManyIsShrunkToThose() {
        for (long seed = 0; seed < 5; seed++) {
            failureOf(merging((a, b) -> a.contains(7L) && b.contains(31L) ? a : into(a, b))
                            .seed(seed))
                    .hasMessageContainingAll("merging differs from one pass", "[7]", "[31]")
                    .hasMessageMatching("(?s).*\n  \\[7, 31] gives \\[7, 31]\n.* gives \\[7]");
        }
    }

    @Test
    void theSeedDecidesWhatIsTried() {
        LongFunction<String> text = seed -> catchThrowable(merging((a, b) -> a).seed(seed)::verify)
                .getMessage()
                .split("\n", 2)[1];
        assertThat(text.apply(1)).isEqualTo(text.apply(1));
        assertThat(LongStream.range(0, 10).mapToObj(text).distinct()).hasSizeGreaterThan(1);
    }

    @Test
    void aStubbedMerge() {
        failureOf(merging((a, b) -> {
                    throw new UnsupportedOperationException("stub");
                }))
                .hasMessageContainingAll("merge([", "throws java.lang.UnsupportedOperationException: stub")
                .hasCauseInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void changingTheRightSide() {
        failureOf(merging((a, b) -> {
                    a.addAll(b);
                    b.clear();
                    return a;
                }))
                .hasMessageContaining("a merge changes its right side");
    }

    @Test
    void keepingTheRightSide() {
        failureOf(merging((a, b) -> a.isEmpty() ? b : into(a, b)))
                .hasMessageContaining("a merge keeps a part of its right side");
    }

    @Test
    void aReduceFunctionMayChangeOnlyItsFirstArgument() {
        Supplier<List<long[]>> boxes =
                () -> NUMBERS.stream().map(n -> new long[] {n}).toList();
        ReduceFunction<long[]> intoFirst = (a, b) -> {
            a[0] += b[0];
            return a;
        };
        CombinableCheck.of(intoFirst, SampleCodecs.BOX, boxes.get()).verify();
        failureOf(CombinableCheck.of((a, b) -> intoFirst.reduce(b, a), SampleCodecs.BOX, boxes.get()))
                .hasMessageContainingAll("changes an element", "became");
    }

    @Test
    void roundingNeedsATolerance() {
        Codec<Double> codec = SampleCodecs.byText(Double::valueOf);
        List<Double> tenths = NUMBERS.stream().map(n -> n / 10.0).toList();
        failureOf(CombinableCheck.of(Double::sum, codec, tenths)).hasMessageContaining("within()");
        CombinableCheck.of(Double::sum, codec, tenths).within(1e-12).verify();
        CombinableCheck.of(Double::sum, codec, tenths)
                .comparingBy((a, b) -> Math.abs(a - b) < 1e-9)
                .verify();
        failureOf(CombinableCheck.<Double>of((a, b) -> (a + b) / 2, codec, tenths)
                        .within(1e-12))
                .hasMessageNotContaining("within()");
    }

    @Test
    void tooFewSamplesAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CombinableCheck.of(Long::sum, SampleCodecs.byText(Long::valueOf), List.of(1L, 2L)));
    }
}
