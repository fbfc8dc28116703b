package io.mullion.cli.spec;

import io.mullion.table.error.UsageException;
import io.mullion.table.plan.ColumnFlags;
import io.mullion.table.spec.AggSpec;
import io.mullion.table.spec.Condition;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The arguments on what is computed from the columns, as typed. */
final class ColumnOptions {
    @Option(names = "--key", paramLabel = "COL")
    private List<String> keys = new ArrayList<>();

    @Option(names = "--agg", paramLabel = "SPEC")
    private List<String> aggregates = new ArrayList<>();

    @Option(names = "--let", paramLabel = "NAME=EXPR")
    private List<String> lets = new ArrayList<>();

    @Option(names = "--filter", paramLabel = "EXPR")
    private List<String> filters = new ArrayList<>();

    @Option(names = "--having", paramLabel = "EXPR")
    private List<String> having = new ArrayList<>();

    @Option(names = "--keep", paramLabel = "COL")
    private List<String> kept = new ArrayList<>();

    List<String> keys() {
        return List.copyOf(keys);
    }

    ColumnFlags toFlags(List<String> times, List<Condition> where, WindowingSpec windowing) {
        List<AggSpec> specs = aggregates();
        Conflicts.requireDistinct(keys, "--key ", " is given twice. Leave one out.");
        WindowSpec.Trailing trailing = windowing.trailing();
        Conflicts.refuseIf(
                trailing == null && !kept.isEmpty(),
                "--keep is for --window trailing, where each row has its"
                        + " own result. For other windows, use --agg last:COL.");
        List<String> measured = new ArrayList<>();
        if (windowing.trigger() instanceof Rule.Delta delta) {
            measured.add(delta.column());
        }
        if (windowing.evictor() instanceof Rule.Delta delta) {
            measured.add(delta.column());
        }
        return new ColumnFlags(
                times,
                keys(),
                List.copyOf(lets),
                where,
                List.copyOf(filters),
                specs,
                List.copyOf(having),
                measured,
                windowing.window().isTimed(),
                windowing.showsTiming(),
                trailing == null ? List.of() : trailing.labels(),
                List.copyOf(kept));
    }

    private List<AggSpec> aggregates() {
        if (aggregates.isEmpty()) {
            throw new UsageException("--agg is missing. Give one or more of " + OptionSyntax.AGGREGATES + ".");
        }
        var specs = new ArrayList<AggSpec>();
        var spellings = new ArrayList<String>();
        for (String aggregate : aggregates) {
            AggSpec spec = OptionSyntax.aggregate(aggregate);
            specs.add(spec);
            spellings.add(spec.spelling());
        }
        Conflicts.requireDistinct(spellings, "--agg ", " is given twice. Leave one out.");
        return List.copyOf(specs);
    }
}
