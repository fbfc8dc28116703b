package io.mullion.table.plan;

import io.mullion.table.expr.Conventions;
import io.mullion.table.expr.DataType;
import io.mullion.table.expr.Expression;
import io.mullion.table.expr.ExpressionParser;
import io.mullion.table.expr.FlagLocation;
import io.mullion.table.expr.SyntaxNode;
import io.mullion.table.expr.Term;
import io.mullion.table.expr.TypeChecker;
import io.mullion.table.row.Columns;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.ResultProgram;
import io.mullion.table.spec.RowProgram;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Checks all the expressions of a run, before any input is read. Only whether the input has their columns is left open.
 */
public final class ColumnPlanner {
    /** What a run keeps of each row, what it computes for each, and what it computes for each window. */
    public record Planned(Columns columns, RowProgram rows, ResultProgram results) {}

    private final ColumnFlags flags;
    private final RowScope rows;
    private final RowLayout layout;
    private final ResultScope results;

    private ColumnPlanner(ColumnFlags flags, Conventions conventions, Set<String> knownNumbers) {
        this.flags = flags;
        this.rows = new RowScope(conventions, flags.times(), flags.lets(), knownNumbers);
        this.layout = new RowLayout(rows);
        this.results = new ResultScope(conventions, rows, layout, flags);
    }

    /** A column is a number if any flag makes it one, so a first pass finds those. */
    public static Planned plan(ColumnFlags flags, Conventions conventions) {
        var first = new ColumnPlanner(flags, conventions, Set.of());
        Planned planned = first.plan();
        return flags.hasExpressions() ? new ColumnPlanner(flags, conventions, first.rows.numbers).plan() : planned;
    }

    private Planned plan() {
        ResultProgram resultProgram = new ResultPlanner(flags, rows, results).plan();
        RowProgram rowProgram = planRows();
        return new Planned(layout.columns(flags.times(), flags.keys()), rowProgram, resultProgram);
    }

    private RowProgram planRows() {
        List<FlagLocation> typed = new ArrayList<>();
        for (String let : flags.lets()) {
            typed.add(new FlagLocation("--let", let, 0));
        }
        List<Expression> filters = conditions("--filter", flags.filters(), rows.checker, typed);
        Map<String, Integer> measured = new HashMap<>();
        for (String name : flags.measured()) {
            var location = new FlagLocation("delta", name, 0);
            measured.put(
                    name,
                    layout.indexOf(
                            SyntaxNode.column(name, location),
                            rows.untimed(name, location).as(DataType.NUMBER),
                            null));
        }
        List<Expression> key = key();
        Map<String, RowProgram.Compared> compared = compared();
        return new RowProgram(
                List.copyOf(typed),
                rows.inputs(),
                rows.letNames(),
                filters,
                rows.computedTime(),
                key,
                layout.computed(),
                compared,
                measured);
    }

    private List<Expression> key() {
        List<Expression> parts = new ArrayList<>();
        if (!Collections.disjoint(flags.keys(), rows.letNames())) {
            for (String name : flags.keys()) {
                parts.add(rows.untimed(name, new FlagLocation("--key", name, 0)).asWritten());
            }
        }
        return parts;
    }

    private Map<String, RowProgram.Compared> compared() {
        Map<String, RowProgram.Compared> compared = new HashMap<>();
        for (Condition condition : flags.where()) {
            if (rows.isLet(condition.column())) {
                Term column = rows.timed(condition.column(), new FlagLocation("--where", condition.spelling(), 0));
                compared.put(condition.column(), new RowProgram.Compared(column.asItIs(), column.asWritten()));
            }
        }
        return compared;
    }

    /** Checks the conditions of a flag, and adds the location of each to {@code typed}. */
    static List<Expression> conditions(
            String flag, List<String> values, TypeChecker checker, List<FlagLocation> typed) {
        List<Expression> conditions = new ArrayList<>();
        for (String value : values) {
            var start = new FlagLocation(flag, value, 0);
            typed.add(start);
            SyntaxNode condition = ExpressionParser.parse(start);
            condition.refuseQuotedColumn();
            conditions.addAll(checker.check(condition).as(DataType.CONDITION).conjuncts());
        }
        return conditions;
    }
}
