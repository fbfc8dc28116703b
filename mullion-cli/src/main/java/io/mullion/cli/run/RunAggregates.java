package io.mullion.cli.run;

import io.mullion.cli.spec.RunSpec;
import io.mullion.table.aggregate.Exactness;
import io.mullion.table.aggregate.ResultEvaluator;
import io.mullion.table.aggregate.RowAggregate;

/** The aggregates that a run's flags ask for. */
public final class RunAggregates {
    private RunAggregates() {}

    public static Exactness exactness(RunSpec spec) {
        return Exactness.of(spec.exact(), spec.windowing().overlaps(), spec.rules());
    }

    static RowAggregate of(RunSpec spec) {
        return new RowAggregate(spec.results().aggregates(), exactness(spec));
    }

    public static ResultEvaluator evaluator(RunSpec spec) {
        return new ResultEvaluator(spec.results(), spec.input().conventions());
    }
}
