package io.mullion.table.plan;

import static io.mullion.table.expr.DataType.NUMBER;
import static io.mullion.table.expr.DataType.TEXT;
import static io.mullion.table.expr.DataType.TIME;
import static io.mullion.table.expr.DataType.UNTYPED;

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
    private final TermFactory terms;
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
        FlagLocation location;

        boolean isNumber;
        boolean isTime;

        Use(int index) {
            this.index = index;
        }
    }

    /** @param knownNumbers the names that any flag reads as numbers, as far as that is known */
    RowScope(Conventions conventions, List<String> times, List<String> definitions, Set<String> knownNumbers) {
        this.conventions = conventions;
        this.terms = new TermFactory(conventions);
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
        var start = new FlagLocation("--let", definition.syntax().location().value(), 0);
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
                        wanted -> value.preferring(noted(name, wanted)),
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
        var location = new FlagLocation("--time", String.join(" ", times), 0);
        computesTime = times.stream().anyMatch(lets::containsKey);
        Term whole = untimed(times.get(0), location);
        for (int i = 1; computesTime && i < times.size(); i++) {
            whole = checker.joinWithSpace(whole, untimed(times.get(i), location));
        }
        time = terms.shared(terms.of(whole.as(TIME), location));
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
    public Term column(SyntaxNode name) {
        Term term = timed(name.text(), name.location());
        Use use = inputs.get(name.text());
        if (!isLet(name.text()) && use != null && use.location == null) {
            use.location = name.location();
        }
        return term;
    }

    /** Each column of {@code --time} stands for the whole time, unless its text is asked for. */
    Term timed(String name, FlagLocation location) {
        Term column = untimed(name, location);
        Term whole = time;
        return whole == null || !times.contains(name)
                ? column
                : column.with(TIME, wanted -> wanted == TEXT ? column.preferring(TEXT) : whole.preferring(TIME), false);
    }

    /** The column as it is, also if {@code --time} names it. */
    Term untimed(String name, FlagLocation location) {
        Term let = lets.get(name);
        if (let != null) {
            return let.at(location);
        }
        Use use = inputs.computeIfAbsent(name, unused -> new Use(inputs.size()));
        return new Term(
                UNTYPED,
                location,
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
        inputs.forEach(
                (name, use) -> used.add(new RowProgram.UsedColumn(name, use.location, use.isNumber, use.isTime)));
        return used;
    }

    @Override
    public @Nullable Term aggregate(SyntaxNode call) {
        if (AggregateKind.named(call.text()) == null) {
            return null;
        }
        throw call.location()
                .refuse(call.text() + " is an aggregate, but this part is computed for one row at a time. "
                        + switch (call.location().flag()) {
                            case "--filter" -> "For a condition on results, use --having.";
                            case "--let" -> "For a column of the results, use --agg NAME=EXPR.";
                            default -> "To aggregate results, pipe them into a second run.";
                        }
                        + (call.operands().size() > 1
                                ? " To choose among several values of one row, use least or greatest."
                                : ""));
    }

    @Override
    public List<String> aggregateNames() {
        return List.of();
    }
}
