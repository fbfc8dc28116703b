package io.mullion.table.plan;

import io.mullion.table.error.Text;
import io.mullion.table.expr.AndOrExpression;
import io.mullion.table.expr.DataType;
import io.mullion.table.expr.Expression;
import io.mullion.table.expr.FlagLocation;
import io.mullion.table.expr.SyntaxNode;
import io.mullion.table.expr.Term;
import io.mullion.table.spec.AggSpec;
import io.mullion.table.spec.OutputSpec;
import io.mullion.table.spec.OutputSpec.Content;
import io.mullion.table.spec.ResultProgram;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Checks the flags that make a result's columns and choose among results. */
final class ResultPlanner {
    /** What a trailing result calls a time that has no column, as a topic's has not. */
    private static final String RECORD_TIME = "time";

    private final ColumnFlags flags;
    private final RowScope rows;
    private final ResultScope scope;
    private final List<FlagLocation> typed = new ArrayList<>();
    private final List<ResultProgram.OutputValue> outputs = new ArrayList<>();
    /** Release 0.1.0 let a key share its name with the column of a short aggregate. No other two columns may. */
    private final Set<String> unique = new HashSet<>();

    ResultPlanner(ColumnFlags flags, RowScope rows, ResultScope scope) {
        this.flags = flags;
        this.rows = rows;
        this.scope = scope;
    }

    ResultProgram plan() {
        if (!flags.lengths().isEmpty()) {
            carryRow();
        }
        int carried = outputs.size();
        for (AggSpec spec : flags.aggregates()) {
            add(spec);
        }
        scope.length = flags.lengths().size() > 1 ? -1 : 0;
        List<Expression> having = ColumnPlanner.conditions("--having", flags.having(), scope.checker, typed);
        return new ResultProgram(
                List.copyOf(typed),
                List.copyOf(scope.calls),
                List.copyOf(scope.inputs),
                List.copyOf(outputs),
                carried,
                having.isEmpty() ? null : AndOrExpression.allOf(having));
    }

    private void carryRow() {
        String time = flags.times().isEmpty() ? RECORD_TIME : String.join(" ", flags.times());
        var timeLocation = new FlagLocation("--time", time, 0);
        unique.add(time);
        addOutput(time, scope.rowTime(timeLocation), timeLocation);
        for (String name : flags.kept()) {
            var location = new FlagLocation("--keep", name, 0);
            var syntax = SyntaxNode.column(name, location);
            Term column = rows.untimed(name, location);
            typed.add(location);
            unique.add(name);
            requireNew(name, location);
            scope.define(name, scope.ofRow(syntax, column));
            Expression shown = column.type() == DataType.UNTYPED ? column.asWritten() : column.asItIs();
            outputs.add(output(name, column.type(), scope.ofRow(syntax, shown)));
        }
    }

    /** Adds an aggregate's column, or one column for each trailing length if its value depends on the length. */
    private void add(AggSpec spec) {
        var start = new FlagLocation("--agg", spec.spelling(), 0);
        typed.add(start);
        String name;
        Supplier<Term> value;
        if (spec instanceof AggSpec.OfColumn ofColumn) {
            name = ofColumn.heading();
            value = () -> scope.aggregate(ofColumn);
        } else {
            var expression = NamedExpression.parse("--agg", spec.spelling());
            name = Objects.requireNonNullElse(expression.name(), spec.spelling().strip());
            value = () -> scope.checker.check(expression.syntax());
        }
        scope.length = 0;
        scope.usesLength = false;
        List<Term> values = new ArrayList<>(List.of(value.get()));
        while (scope.usesLength && ++scope.length < flags.lengths().size()) {
            values.add(value.get());
        }
        for (int i = 0; i < values.size(); i++) {
            String heading = values.size() > 1 ? scope.nameFor(name, i) : name;
            if (spec instanceof AggSpec.OfExpression) {
                unique.add(heading);
            }
            addOutput(heading, values.get(i), start);
        }
    }

    private void requireNew(String name, FlagLocation location) {
        if (unique.contains(name) && scope.has(name)) {
            throw location.refuse("two columns of the results are named " + Text.quote(name) + ". "
                    + (location.flag().equals("--agg") ? "Give one another name." : "Leave one out."));
        }
    }

    private void addOutput(String name, Term value, FlagLocation location) {
        requireNew(name, location);
        outputs.add(output(name, value.type(), scope.define(name, value).asItIs()));
    }

    private ResultProgram.OutputValue output(String name, DataType type, Expression value) {
        OutputSpec.Column column = switch (type) {
            case NUMBER -> new OutputSpec.Column(name, Content.NUMBER, storedType(value));
            case TIME -> new OutputSpec.Column(name, Content.TEXT, OutputSpec.Type.TIME);
            case CONDITION -> new OutputSpec.Column(name, Content.CONDITION);
            case TEXT, NULL -> new OutputSpec.Column(name, Content.TEXT);
            case UNTYPED -> new OutputSpec.Column(name, Content.VALUE);
        };
        return new ResultProgram.OutputValue(column, value);
    }

    private OutputSpec.Type storedType(Expression number) {
        return scope.isCount(number)
                ? OutputSpec.Type.COUNT
                : number.isRounded() ? OutputSpec.Type.ROUNDED : OutputSpec.Type.EXACT;
    }
}
