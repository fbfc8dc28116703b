package io.mullion.cli.aggregate;

import io.mullion.Pipeline;
import io.mullion.cli.row.Columns;
import io.mullion.cli.row.Row;
import io.mullion.cli.spec.AggSpec;
import io.mullion.cli.spec.AggSpec.Kind;
import io.mullion.cli.spec.RunSpec;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All the aggregates of a run as one function. Its result has the text of each, or null where there is none, and then
 * one more null if any is an estimate. Checkpoints hold such results for {@code --top}.
 */
public final class RowAggregate implements AggregateFunction<Row, Fold[], @Nullable String[]>, Combinable {
    private final Exactness exactness;
    private final Kind[] kinds;
    private final int[] columns;
    private final double[] fractions;

    /** For each percentile, the aggregate that keeps its numbers. */
    private final int[] keepers;

    private RowAggregate(RunSpec run) {
        List<AggSpec> specs = run.aggregates();
        Columns used = run.input().columns();
        exactness = Exactness.of(run);
        fractions = new double[specs.size()];
        keepers = new int[specs.size()];
        Map<String, Integer> firstPercentiles = new HashMap<>();
        kinds = new Kind[specs.size()];
        columns = new int[specs.size()];
        for (int i = 0; i < kinds.length; i++) {
            AggSpec spec = specs.get(i);
            kinds[i] = spec.kind();
            columns[i] =
                    spec.hasColumn() ? (spec.takesText() ? used.texts() : used.numbers()).indexOf(spec.column()) : -1;
            if (spec.isPercentile()) {
                fractions[i] = spec.fraction();
                firstPercentiles.putIfAbsent(spec.column(), i);
                keepers[i] = exactness.sharesNumbers() ? firstPercentiles.getOrDefault(spec.column(), i) : i;
            }
        }
    }

    public static AggregateFunction<Row, ?, @Nullable String[]> of(RunSpec run) {
        return new RowAggregate(run);
    }

    /** Lets a pipeline store the accumulators of these aggregates. */
    public static void register(RunSpec run, Pipeline pipeline) {
        pipeline.registerType(Fold[].class, new FoldsCodec(new RowAggregate(run)));
    }

    /** Returns the cells of a result of so many aggregates. */
    public static @Nullable String[] cells(@Nullable String[] result, int aggregates) {
        return hasEstimate(result, aggregates) ? Arrays.copyOf(result, aggregates) : result;
    }

    public static boolean hasEstimate(@Nullable String[] result, int aggregates) {
        return result.length > aggregates;
    }

    /** Compares two results by their first aggregate, which is a number. A missing one is the least. */
    public static int compareFirst(@Nullable String[] a, @Nullable String[] b) {
        String first = a[0];
        String second = b[0];
        return first == null || second == null
                ? Boolean.compare(first != null, second != null)
                : new BigDecimal(first).compareTo(new BigDecimal(second));
    }

    @Override
    public Fold[] createAccumulator() {
        var folds = new Fold[kinds.length];
        for (int i = 0; i < folds.length; i++) {
            folds[i] = switch (kinds[i]) {
                case COUNT -> new Count(columns[i]);
                case SUM, AVG, MEAN, STDDEV -> new Moments(kinds[i], columns[i]);
                case MIN, MAX -> new Extreme(kinds[i] == Kind.MAX, columns[i]);
                case FIRST, LAST -> new Endpoint(kinds[i] == Kind.LAST, columns[i]);
                case DISTINCT -> new Distinct(columns[i], exactness);
                case MEDIAN, PERCENTILE ->
                    keepers[i] == i
                            ? new Percentile(fractions[i], columns[i], exactness)
                            : new Percentile.Further((Percentile) folds[keepers[i]], fractions[i]);
            };
        }
        return folds;
    }

    @Override
    public Fold[] add(Row row, Fold[] folds) {
        for (Fold fold : folds) {
            fold.add(row);
        }
        return folds;
    }

    @Override
    public Fold[] merge(Fold[] folds, Fold[] others) {
        for (int i = 0; i < folds.length; i++) {
            folds[i].merge(others[i]);
        }
        return folds;
    }

    @Override
    public @Nullable String[] getResult(Fold[] folds) {
        @Nullable String[] cells = new String[folds.length];
        boolean estimate = false;
        for (int i = 0; i < folds.length; i++) {
            cells[i] = folds[i].result();
            estimate |= folds[i].isEstimate();
        }
        return estimate && exactness.marksEstimates() ? Arrays.copyOf(cells, cells.length + 1) : cells;
    }
}
