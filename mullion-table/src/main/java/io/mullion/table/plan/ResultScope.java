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
import io.mullion.table.expr.FlagLocation;
import io.mullion.table.expr.InputValue;
import io.mullion.table.expr.Scope;
import io.mullion.table.expr.SyntaxNode;
import io.mullion.table.expr.Term;
import io.mullion.table.expr.TermFactory;
import io.mullion.table.expr.TypeChecker;
import io.mullion.table.spec.AggSpec;
import io.mullion.table.spec.AggregateCall;
import io.mullion.table.spec.AggregateKind;
import io.mullion.table.spec.ResultProgram.Origin;
import io.mullion.table.spec.ResultProgram.ResultInput;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a result, and the aggregates of its window's rows. In a trailing result, any other name is a column of
 * its own row.
 */
final class ResultScope implements Scope {
    final TypeChecker checker;
    final List<AggregateCall> calls = new ArrayList<>();
    final List<ResultInput> inputs = new ArrayList<>();

    private final Conventions conventions;
    private final TermFactory terms;
    private final RowScope rows;
    private final RowLayout layout;
    private final List<String> lengths;
    private final Map<String, Term> columns = new LinkedHashMap<>();

    /** The index of the trailing length that aggregates refer to, or a negative number where that is ambiguous. */
    int length;

    /** Whether what has been checked depends on that. */
    boolean usesLength;

    ResultScope(Conventions conventions, RowScope rows, RowLayout layout, ColumnFlags flags) {
        this.conventions = conventions;
        this.terms = new TermFactory(conventions);
        this.checker = new TypeChecker(this, terms);
        this.rows = rows;
        this.layout = layout;
        this.lengths = flags.lengths();
        for (int i = 0; i < flags.keys().size(); i++) {
            String name = flags.keys().get(i);
            addInput(name, rows.asKey(name, add(new ResultInput(Origin.KEY, i, 0))));
        }
        if (flags.hasBounds()) {
            addInput("window_start", Origin.WINDOW_START, TIME);
            addInput("window_end", Origin.WINDOW_END, TIME);
        }
        if (flags.hasTiming()) {
            addInput("timing", Origin.TIMING, TEXT);
        }
    }

    private void addInput(String name, Origin origin, DataType type) {
        addInput(name, InputValue.of(add(new ResultInput(origin, 0, 0)), type));
    }

    private void addInput(String name, InputValue value) {
        DataType type = value.type == TEXT ? UNTYPED : value.type;
        var location = new FlagLocation("", name, 0);
        columns.putIfAbsent(name, new Term(type, location, conventions, wanted -> value, null, false));
    }

    private int add(ResultInput input) {
        inputs.add(input);
        return inputs.size() - 1;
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

    /** Returns the name that an output has for one of several lengths. */
    String nameFor(String name, int ofLength) {
        return name + "_" + lengths.get(ofLength);
    }

    @Override
    public Term column(SyntaxNode name) {
        boolean hasLengths = lengths.size() > 1 && has(nameFor(name.text(), 0));
        Term column = columns.get(hasLengths ? nameFor(name.text(), requireLength(name.location())) : name.text());
        if (column != null) {
            return column.at(name.location());
        }
        if (!lengths.isEmpty()) {
            return ofRow(name, rows.column(name));
        }
        String nearest = name.text().equalsIgnoreCase("count")
                ? " For the number of rows, write count(*)."
                : Suggestions.didYouMean(name.text(), columns.keySet());
        throw name.location()
                .refuse("the results have no column " + Text.quote(name.text()) + "."
                        + (columns.isEmpty() ? "" : " So far they have " + Text.list(columns.keySet()) + ".")
                        + (nearest.isEmpty()
                                ? " A column of the input must stand inside an aggregate, as in sum(x), or be a --key."
                                : nearest));
    }

    private int requireLength(FlagLocation location) {
        if (length < 0) {
            throw location.refuse(
                    "the window has several lengths, and this could mean any of them. Name one of the columns "
                            + Text.list(columns.keySet()) + ".");
        }
        usesLength = true;
        return length;
    }

    Term rowTime(FlagLocation location) {
        return terms.of(InputValue.of(add(new ResultInput(Origin.ROW_TIME, 0, 0)), TIME), location);
    }

    /** Returns a column of a trailing result's own row. */
    Term ofRow(SyntaxNode name, Term column) {
        return new Term(
                column.type(),
                name.location(),
                conventions,
                wanted -> ofRow(name, isText(column) ? column.as(wanted) : column.asItIs()),
                null,
                column.isUsedAsNumber());
    }

    Expression ofRow(SyntaxNode name, Expression value) {
        Origin origin = value.type == TEXT ? Origin.ROW_TEXT : Origin.ROW_NUMBER;
        int input = add(new ResultInput(origin, layout.indexOf(name, value, null), 0));
        return value.isRounded() ? InputValue.rounded(input) : InputValue.of(input, value.type);
    }

    @Override
    public @Nullable Term aggregate(SyntaxNode call) {
        AggregateKind kind = AggregateKind.named(call.text());
        if (kind == null) {
            return null;
        }
        int most = kind.takesTwo() ? 2 : 1;
        call.requireOperands(kind == AggregateKind.COUNT ? 0 : most, most);
        call.operands().forEach(SyntaxNode::refuseQuotedColumn);
        try {
            BigDecimal percent = AggregateKind.percentIn(call.text());
            return aggregate(kind, percent, call.operands(), rows.checker::check, call.location());
        } catch (BadValueException e) {
            throw call.location().refuse(e.getMessage() + ".");
        }
    }

    /** Checks a short form. Its column is read as a number or a text, even if it holds the time. */
    Term aggregate(AggSpec.OfColumn spec) {
        var location = new FlagLocation("--agg", spec.spelling(), 0);
        return aggregate(
                spec.kind(),
                spec.percent(),
                spec.column().isEmpty() ? List.of() : List.of(SyntaxNode.column(spec.column(), location)),
                name -> rows.untimed(name.text(), location),
                location);
    }

    private Term aggregate(
            AggregateKind kind,
            @Nullable BigDecimal percent,
            List<SyntaxNode> arguments,
            Function<SyntaxNode, Term> lookUp,
            FlagLocation location) {
        int ofLength = requireLength(location);
        if (arguments.isEmpty()) {
            return terms.of(
                    InputValue.of(inputOf(new AggregateCall(kind, -1, false, null, -1), ofLength), NUMBER), location);
        }
        Term argument = lookUp.apply(arguments.get(0));
        int by = kind.takesTwo() ? layout.indexOf(arguments.get(1), ordered(lookUp.apply(arguments.get(1))), null) : -1;
        Function<DataType, Expression> reader = wanted -> {
            Expression value = operandOf(kind, argument, wanted);
            int column = layout.indexOf(arguments.get(0), value, kind.isPercentile() ? location : null);
            int input = inputOf(new AggregateCall(kind, column, value.type != TEXT, percent, by), ofLength);
            if (kind.isCount()) {
                return InputValue.of(input, NUMBER);
            }
            return kind.rounds() || value.isRounded() ? InputValue.rounded(input) : InputValue.of(input, value.type);
        };
        return kind.choosesRow() && isText(argument)
                ? new Term(argument.type(), location, conventions, reader, null, argument.isUsedAsNumber())
                : terms.of(reader.apply(NUMBER), location);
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

    private int inputOf(AggregateCall call, int ofLength) {
        int index = 0;
        while (index < calls.size() && !calls.get(index).isSameAs(call)) {
            index++;
        }
        if (index == calls.size()) {
            calls.add(call);
        }
        return add(new ResultInput(Origin.AGGREGATE, index, ofLength));
    }

    /** Whether an output is one count, and nothing more. */
    boolean isCount(Expression output) {
        return output instanceof InputValue input
                && inputs.get(input.index).origin() == Origin.AGGREGATE
                && calls.get(inputs.get(input.index).index()).kind().isCount();
    }

    @Override
    public List<String> aggregateNames() {
        return Stream.of(AggregateKind.values())
                .map(kind -> kind == AggregateKind.PERCENTILE ? "p99" : kind.word())
                .toList();
    }
}
