package io.mullion.cli.report;

import io.mullion.cli.spec.RunSpec;
import io.mullion.table.output.Result;
import io.mullion.table.spec.OutputSpec;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The aggregates that the page shows. It takes their values from each result, and notes which are mostly text. */
final class AggregateColumns {
    private static final int MAX_COLUMNS = 8;

    /** A number that is too long for a label is written with an exponent, and with at most these digits. */
    private static final MathContext LONG_NUMBER = new MathContext(60);

    private final List<OutputSpec.Column> columns;

    /** How many values of a result come before its aggregates. */
    private final int carried;

    /** For each column, how many more values were text than numbers. */
    private final long[] textSurplus = new long[MAX_COLUMNS];

    AggregateColumns(RunSpec spec) {
        List<OutputSpec.Column> all = spec.output().columns();
        carried = spec.results().carried();
        int first = all.size() - spec.results().outputs().size() + carried;
        columns = all.subList(first, Math.min(all.size(), first + MAX_COLUMNS));
    }

    KeptResult keep(Result result, ReportedFiring firing, long number) {
        @Nullable String[] texts = new String[columns.size()];
        double[] values = new double[columns.size()];
        for (int i = 0; i < values.length; i++) {
            String text = result.value(carried + i);
            values[i] = Double.NaN;
            if (text != null && columns.get(i).holdsNumber(text)) {
                textSurplus[i]--;
                values[i] = Double.parseDouble(text);
                texts[i] = text.length() <= Labels.LONGEST ? text : shortened(text);
            } else if (text != null) {
                textSurplus[i]++;
                texts[i] = Labels.clip(text);
            }
        }
        return new KeptResult(firing, number, texts, values);
    }

    private static String shortened(String number) {
        try {
            return new BigDecimal(number, LONG_NUMBER).stripTrailingZeros().toString();
        } catch (NumberFormatException | ArithmeticException exponentTooLarge) {
            return Labels.clip(number);
        }
    }

    List<?> data() {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> Map.of("name", Labels.clip(columns.get(i).name()), "mostlyText", textSurplus[i] > 0))
                .toList();
    }
}
