package io.mullion.cli.aggregate;

import io.mullion.Pipeline;
import io.mullion.cli.row.Columns;
import io.mullion.cli.row.Row;
import io.mullion.cli.spec.AggSpec;
import io.mullion.cli.spec.AggSpec.Kind;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All the aggregates of a run as one function. Its result has the text of each, or null where there is none. */
public final class RowAggregate implements AggregateFunction<Row, Fold[], @Nullable String[]>, Combinable {
    private final AggSpec[] specs;
    private final Kind[] kinds;
    private final int[] columns;

    private RowAggregate(List<AggSpec> specs, Columns used) {
        this.specs = specs.toArray(new AggSpec[0]);
        kinds = new Kind[specs.size()];
        columns = new int[specs.size()];
        for (int i = 0; i < kinds.length; i++) {
            AggSpec spec = specs.get(i);
            kinds[i] = spec.kind();
            columns[i] = (spec.takesText() ? used.texts() : used.numbers()).indexOf(spec.column());
        }
    }

    public static AggregateFunction<Row, ?, @Nullable String[]> of(List<AggSpec> specs, Columns used) {
        return new RowAggregate(specs, used);
    }

    /** Lets a pipeline store the accumulators of these aggregates. */
    public static void register(List<AggSpec> specs, Columns used, Pipeline pipeline) {
        pipeline.registerType(Fold[].class, new FoldsCodec(new RowAggregate(specs, used)));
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
                case COUNT -> new Count();
                case SUM, AVG, STDDEV -> new Moments(kinds[i], columns[i]);
                case MIN, MAX -> new Extreme(kinds[i] == Kind.MAX, columns[i]);
                case FIRST, LAST -> new Endpoint(kinds[i] == Kind.LAST, columns[i]);
                case DISTINCT -> new Distinct(columns[i]);
                case MEDIAN, PERCENTILE -> new Percentile(specs[i], columns[i]);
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
        for (int i = 0; i < folds.length; i++) {
            cells[i] = folds[i].result();
        }
        return cells;
    }
}
