package io.mullion.table.plan;

import static io.mullion.table.expr.DataType.NUMBER;
import static io.mullion.table.expr.DataType.TEXT;
import static io.mullion.table.expr.DataType.TIME;
import static io.mullion.table.expr.DataType.UNTYPED;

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
import io.mullion.table.spec.AggregateKind;
import io.mullion.table.spec.RowProgram;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a row: those of {@code --let}, and for any other name, one of the input. */
final class RowScope implements Scope {
    final TypeChecker checker;
    /** The names that have been read as numbers. */
    final Set<String> numbers = new HashSet<>();

    private final Conventions conventions;
    private final Terms terms;
    private final Set<String> knownNumbers;
    private final List<String> times;
    private final Map<String, Term> lets = new LinkedHashMap<>();
    private final Map<String, Use> inputs = new LinkedHashMap<>();
    /** Null until all the columns of the time are defined. */
    private @Nullable Term time;

    private boolean computesTime;

    private static final class Use {
        final int index;

        @Nullable
        Place place;

        boolean isNumber;
        boolean isTime;

        Use(int index) {
            this.index = index;
        }
    }

    /** @param knownNumbers the names that any flag reads as numbers, as far as that is known */
    RowScope(Conventions conventions, List<String> times, List<String> definitions, Set<String> knownNumbers) {
        this.conventions = conventions;
        this.terms = new Terms(conventions);
        this.checker = new TypeChecker(this, terms);
        this.knownNumbers = knownNumbers;
        this.times = times;
        List<NamedExpression> parsed = new ArrayList<>();
        int beforeTime = 0;
        for (String value : definitions) {
            NamedExpression definition = NamedExpression.parse("--let", value);
            parsed.add(definition);
            beforeTime = definition.name() != null && times.contains(definition.name()) ? parsed.size() : beforeTime;
        }
        parsed.subList(0, beforeTime).forEach(this::define);
        defineTime();
        parsed.subList(beforeTime, parsed.size()).forEach(this::define);
    }

    private void define(NamedExpression definition) {
        String name = definition.name();
        var start = new Place("--let", definition.syntax().place().value(), 0);
        if (name == null) {
            throw start.refuse("the column needs a name. Write it like --let 'total=price*size'.");
        }
        if (lets.containsKey(name)) {
            throw start.refuse(Text.quote(name) + " is defined twice. Give one of them another name.");
        }
        Term value = terms.shared(checker.check(definition.syntax()));
        value.asItIs();
        // A text is a column like any other, which its use may make a number.
        lets.put(
                name,
                value.with(
                        value.type() == TEXT ? UNTYPED : value.type(),
                        wanted -> value.near(noted(name, wanted)),
                        value.isUsedAsNumber() || knownNumbers.contains(name)));
    }

    private DataType noted(String name, DataType wanted) {
        if (wanted == NUMBER) {
            numbers.add(name);
        }
        return wanted;
    }

    private void defineTime() {
        if (times.isEmpty()) {
            return;
        }
        var place = new Place("--time", String.join(" ", times), 0);
        computesTime = times.stream().anyMatch(lets::containsKey);
        Term whole = untimed(times.get(0), place);
        for (int i = 1; computesTime && i < times.size(); i++) {
            whole = checker.joinWithSpace(whole, untimed(times.get(i), place));
        }
        time = terms.shared(terms.of(whole.as(TIME), place));
    }

    /** Null if the time is read straight from its columns, or there is none. */
    @Nullable
    Expression computedTime() {
        return computesTime && time != null ? time.as(TIME) : null;
    }

    boolean isLet(String name) {
        return lets.containsKey(name);
    }

    /** Returns a key as an input of a result. One that is computed keeps its type, and any other is a text. */
    InputValue asKey(String name, int index) {
        Term let = lets.get(name);
        if (let == null) {
            return InputValue.of(index, TEXT);
        }
        Expression value = let.asItIs();
        return value.isRounded() ? InputValue.rounded(index) : InputValue.of(index, value.type);
    }

    List<String> letNames() {
        return List.copyOf(lets.keySet());
    }

    @Override
    public Term column(Syntax name) {
        Term term = timed(name.text(), name.place());
        Use use = inputs.get(name.text());
        if (!isLet(name.text()) && use != null && use.place == null) {
            use.place = name.place();
        }
        return term;
    }

    /** Each column of {@code --time} stands for the whole time, unless its text is asked for. */
    Term timed(String name, Place place) {
        Term column = untimed(name, place);
        Term whole = time;
        return whole == null || !times.contains(name)
                ? column
                : column.with(TIME, wanted -> wanted == TEXT ? column.near(TEXT) : whole.near(TIME), false);
    }

    /** The column as it is, also if {@code --time} names it. */
    Term untimed(String name, Place place) {
        Term let = lets.get(name);
        if (let != null) {
            return let.at(place);
        }
        Use use = inputs.computeIfAbsent(name, unused -> new Use(inputs.size()));
        return new Term(
                UNTYPED,
                place,
                conventions,
                wanted -> {
                    use.isNumber |= noted(name, wanted) == NUMBER;
                    use.isTime |= wanted == TIME;
                    return InputValue.of(use.index, wanted == NUMBER || wanted == TIME ? wanted : TEXT);
                },
                InputValue.written(use.index),
                knownNumbers.contains(name));
    }

    List<RowProgram.UsedColumn> inputs() {
        List<RowProgram.UsedColumn> used = new ArrayList<>();
        inputs.forEach((name, use) -> used.add(new RowProgram.UsedColumn(name, use.place, use.isNumber, use.isTime)));
        return used;
    }

    @Override
    public @Nullable Term aggregate(Syntax call) {
        if (AggregateKind.named(call.text()) == null) {
            return null;
        }
        throw call.place()
                .refuse(call.text() + " is an aggregate, and here there is only one row. "
                        + switch (call.place().flag()) {
                            case "--filter" -> "For a condition on results, use --having.";
                            case "--let" -> "For a column of the results, use --agg NAME=EXPR.";
                            default -> "To aggregate results, pipe them into a second run.";
                        }
                        + (call.operands().size() > 1 ? " For one of several values, use least or greatest." : ""));
    }

    @Override
    public List<String> aggregateNames() {
        return List.of();
    }
}
