package io.mullion.cli.spec;

import io.mullion.table.error.UsageException;
import io.mullion.table.expr.Conventions;
import io.mullion.table.plan.ColumnPlanner;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.TimeFormat;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The arguments on how rows are read, as typed. */
final class InputOptions {

    @Option(names = "--time", paramLabel = "COL")
    private List<String> times = new ArrayList<>();

    @Option(names = "--time-format", paramLabel = "FORMAT")
    private @Nullable String timeFormat;

    @Option(names = "--zone", paramLabel = "ZONE")
    private @Nullable String zone;

    @Option(names = "--where", paramLabel = "COL=VALUE")
    private List<String> where = new ArrayList<>();

    @Option(names = "--bad-rows", paramLabel = "FILE")
    private @Nullable String badRows;

    @Option(names = "--locale", paramLabel = "TAG")
    private @Nullable String locale;

    @Mixin
    private DialectOptions dialect = new DialectOptions();

    List<String> times() {
        if (Set.copyOf(times).size() < times.size()) {
            throw new UsageException(
                    "--time names a column twice. Repeat it only to join columns, such as a date and a time of day.");
        }
        return List.copyOf(times);
    }

    List<Condition> where() {
        var conditions = new ArrayList<Condition>();
        for (String condition : where) {
            conditions.add(InputSyntax.condition(condition));
        }
        return List.copyOf(conditions);
    }

    /** @param isStream whether the input is a topic or is followed, so that a wrong name cannot wait for its end */
    Dialect dialect(boolean isStream) {
        return dialect.toDialect(locale == null ? null : InputSyntax.locale(locale), isStream);
    }

    Conventions conventions(Dialect chosen, RulesVersion rules) {
        return InputSpec.conventions(zone(), timeFormat(rules), chosen, rules);
    }

    private ZoneId zone() {
        return zone == null ? ZoneOffset.UTC : OptionSyntax.zone(zone);
    }

    private TimeFormat timeFormat(RulesVersion rules) {
        if (times.isEmpty() && timeFormat != null) {
            throw new UsageException("--time-format needs the time of each row. Name its column with --time.");
        }
        return InputSyntax.timeFormat(timeFormat, dialect.year(!times.isEmpty()), rules);
    }

    /** @param keepsLateRows whether late rows are written as they came */
    InputSpec toSpec(
            List<String> files,
            ColumnPlanner.Planned planned,
            Dialect chosen,
            boolean keepsLateRows,
            RulesVersion rules,
            InputSpec.@Nullable Fill fill) {
        return new InputSpec(
                files,
                planned.columns(),
                timeFormat(rules),
                zone(),
                chosen,
                where(),
                planned.rows(),
                keepsLateRows,
                badRows,
                rules,
                fill);
    }
}
