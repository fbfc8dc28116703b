package io.mullion.table.plan;

import static io.mullion.table.expr.DataType.CONDITION;
import static io.mullion.table.expr.DataType.NUMBER;
import static io.mullion.table.expr.DataType.TEXT;
import static io.mullion.table.expr.DataType.TIME;
import static io.mullion.table.expr.DataType.UNTYPED;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.Suggestions;
import io.mullion.table.error.Text;
import io.mullion.table.expr.Conventions;
import io.mullion.table.expr.DataType;
import io.mullion.table.expr.Expression;
import io.mullion.table.expr.InputValue;
import io.mullion.table.expr.Place;
import io.mullion.table.expr.Scope;
import io.mullion.table.expr.Syntax;
import io.mullion.table.expr.Term;
import io.mullion.table.expr.Terms;
import io.mullion.table.expr.TypeChecker;
import io.mullion.table.spec.AggSpec;
import io.mullion.table.spec.AggregateCall;
import io.mullion.table.spec.AggregateKind;
import io.mullion.table.spec.ResultProgram;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a result, and the aggregates of its window's rows. */
final class ResultScope implements Scope {
    final TypeChecker checker;
    final List<AggregateCall> calls = new ArrayList<>();

    private final Conventions conventions;
    private final Terms terms;
    private final RowScope rows;
    private final RowLayout layout;
    private final int firstAggregate;
    private final Map<String, Term> columns = new LinkedHashMap<>();

    ResultScope(Conventions conventions, RowScope rows, RowLayout layout, ColumnFlags flags) {
        this.conventions = conventions;
        this.terms = new Terms(conventions);
        this.checker = new TypeChecker(this, terms);
        this.rows = rows;
        this.layout = layout;
        this.firstAggregate = ResultProgram.FIRST_KEY + flags.keys().size();
        for (int i = 0; i < flags.keys().size(); i++) {
            addInput(flags.keys().get(i), ResultProgram.FIRST_KEY + i, TEXT);
        }
        if (flags.hasBounds()) {
            addInput("window_start", ResultProgram.WINDOW_START, TIME);
            addInput("window_end", ResultProgram.WINDOW_END, TIME);
        }
        if (flags.hasTiming()) {
            addInput("timing", ResultProgram.TIMING, TEXT);
        }
    }

    private void addInput(String name, int index, DataType type) {
        var value = InputValue.of(index, type);
        columns.putIfAbsent(
                name,
                new Term(
                        type == TEXT ? UNTYPED : type,
                        new Place("", name, 0),
                        conventions,
                        wanted -> value,
                        null,
                        false));
    }

    boolean has(String name) {
        return columns.containsKey(name);
    }

    /** Lets later expressions name an output, and returns it. */
    Term define(String name, Term value) {
        Term shared = terms.shared(value);
        columns.putIfAbsent(name, shared);
        return shared;
    }

    @Override
    public Term column(Syntax name) {
        Term column = columns.get(name.text());
        if (column != null) {
            return column.at(name.place());
        }
        String nearest = Suggestions.didYouMean(name.text(), columns.keySet());
        throw name.place()
                .refuse("the results have no column " + Text.quote(name.text()) + "."
                        + (columns.isEmpty() ? "" : " Here they have " + Text.list(columns.keySet()) + ".")
                        + (nearest.isEmpty()
                                ? " A column of the input must stand inside an aggregate, as in sum(x), or be a --key."
                                : nearest));
    }

    @Override
    public @Nullable Term aggregate(Syntax call) {
        AggregateKind kind = AggregateKind.named(call.text());
        if (kind == null) {
            return null;
        }
        int most = kind.takesTwo() ? 2 : 1;
        call.requireOperands(kind == AggregateKind.COUNT ? 0 : most, most);
        try {
            BigDecimal percent = AggregateKind.percentIn(call.text());
            return aggregate(kind, percent, call.operands(), rows.checker::check, call.place());
        } catch (BadValueException e) {
            throw call.place().refuse(e.getMessage() + ".");
        }
    }

    /** Its column is a number or a text, also if it holds the time. */
    Term aggregate(AggSpec.OfColumn spec) {
        var place = new Place("--agg", spec.spelling(), 0);
        return aggregate(
                spec.kind(),
                spec.percent(),
                spec.column().isEmpty() ? List.of() : List.of(Syntax.column(spec.column(), place)),
                name -> rows.untimed(name.text(), place),
                place);
    }

    private Term aggregate(
            AggregateKind kind,
            @Nullable BigDecimal percent,
            List<Syntax> arguments,
            Function<Syntax, Term> lookUp,
            Place place) {
        if (arguments.isEmpty()) {
            return terms.of(InputValue.of(inputOf(new AggregateCall(kind, -1, false, null, -1)), NUMBER), place);
        }
        Term argument = lookUp.apply(arguments.get(0));
        int by = kind.takesTwo() ? layout.placeOf(arguments.get(1), ordered(lookUp.apply(arguments.get(1))), null) : -1;
        Function<DataType, Expression> reader = wanted -> {
            Expression value = operandOf(kind, argument, wanted);
            int column = layout.placeOf(arguments.get(0), value, kind.isPercentile() ? place : null);
            int input = inputOf(new AggregateCall(kind, column, value.type != TEXT, percent, by));
            if (kind.isCount()) {
                return InputValue.of(input, NUMBER);
            }
            return kind.rounds() || value.isRounded() ? InputValue.rounded(input) : InputValue.of(input, value.type);
        };
        return kind.choosesRow() && isText(argument)
                ? new Term(argument.type(), place, conventions, reader, null, argument.isUsedAsNumber())
                : terms.of(reader.apply(NUMBER), place);
    }

    private static boolean isText(Term term) {
        return term.type() != TIME && term.type() != NUMBER && term.type() != CONDITION;
    }

    /** What one row gives to an aggregate whose result is wanted as a type. A bad value thus shows in its row. */
    private static Expression operandOf(AggregateKind kind, Term argument, DataType wanted) {
        return switch (kind) {
            case COUNT -> argument.asItIs();
            case DISTINCT -> argument.as(TEXT);
            case MIN, MAX -> ordered(argument);
            case FIRST, LAST, ARG_MIN, ARG_MAX -> isText(argument) ? argument.as(wanted) : ordered(argument);
            case SUM, AVG, MEAN, STDDEV, MEDIAN, PERCENTILE -> argument.as(NUMBER);
        };
    }

    private static Expression ordered(Term term) {
        return term.as(term.type() == TIME ? TIME : NUMBER);
    }

    private int inputOf(AggregateCall call) {
        if (!calls.contains(call)) {
            calls.add(call);
        }
        return firstAggregate + calls.indexOf(call);
    }

    /** Whether an output is one count, and nothing more. */
    boolean isCount(Expression output) {
        return output instanceof InputValue input
                && input.index >= firstAggregate
                && calls.get(input.index - firstAggregate).kind().isCount();
    }

    @Override
    public List<String> aggregateNames() {
        return Stream.of(AggregateKind.values())
                .map(kind -> kind == AggregateKind.PERCENTILE ? "p99" : kind.word())
                .toList();
    }
}
