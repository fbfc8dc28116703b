package io.mullion.table.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.row.ColumnBatch;
import io.mullion.table.row.Columns;
import io.mullion.table.row.Key;
import io.mullion.table.row.Row;
import io.mullion.table.value.Decimal;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExactArithmeticTest {
    private static final Columns COLUMNS = new Columns(List.of(), List.of(), List.of("v"), List.of(), Map.of());

    @Test
    void sumsSquaresAndExtremesAgreeWithBigDecimal() {
        var random = new Random(2);
        var layout = new Accumulator.Layout();
        var moments = new Moments(0, true, layout);
        var sums = new Moments(0, false, layout);
        var least = new MinOrMax(false, 0, layout);
        var greatest = new MinOrMax(true, 0, layout);
        List<ColumnAggregator> all = List.of(moments, sums, least, greatest);
        for (int round = 0; round < 2000; round++) {
            var halves = List.of(new Accumulator(layout.words), new Accumulator(layout.words));
            var batch = new ColumnBatch(COLUMNS, 30);
            List<BigDecimal> values = new ArrayList<>();
            int scales = 1 + random.nextInt(22);
            int shifts = 1 + random.nextInt(64);
            for (int i = 0; i < 30; i++) {
                values.add(BigDecimal.valueOf(
                        random.nextLong() >> random.nextInt(shifts), random.nextInt(scales) - round % 2));
                batch.numbers[0].set(i, Decimal.parse(values.get(i).toString()));
                batch.keys.set(i, Key.NONE);
                Row row = random.nextBoolean() ? batch.row(i) : batch.row(i).copy();
                Accumulator half = halves.get(random.nextInt(2));
                all.forEach(aggregator -> aggregator.add(row, half));
            }
            Accumulator state = halves.get(0);
            all.forEach(aggregator -> aggregator.merge(state, halves.get(1)));

            BigDecimal sum = values.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
            BigDecimal squares = values.stream().map(value -> value.pow(2)).reduce(BigDecimal.ZERO, BigDecimal::add);
            BigDecimal variance = squares.multiply(BigDecimal.valueOf(30))
                    .subtract(sum.pow(2))
                    .divide(BigDecimal.valueOf(30 * 29), MathContext.DECIMAL128);
            assertThat(sums.sum(state)).as("round %d", round).isEqualByComparingTo(sum);
            assertThat(moments.deviation(state))
                    .as("round %d", round)
                    .isEqualByComparingTo(variance.sqrt(MathContext.DECIMAL64));
            assertThat(least.result(state)).isEqualByComparingTo(Collections.min(values));
            assertThat(greatest.result(state)).isEqualByComparingTo(Collections.max(values));
        }
    }
}
