package io.mullion.table.expr;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the terms of one scope, whose expressions share a {@link EvaluationFrame}. */
public final class TermFactory {
    private final Conventions conventions;
    private int slots;

    public TermFactory(Conventions conventions) {
        this.conventions = conventions;
    }

    public Term of(Expression expression, FlagLocation location) {
        Expression folded = Constant.fold(expression, location, conventions);
        return open(expression.type, location, wanted -> folded);
    }

    /** Returns a term whose expression may depend on the type that its use asks for. */
    Term open(DataType type, FlagLocation location, Function<DataType, Expression> reader) {
        return new Term(type, location, conventions, reader, null, false);
    }

    Term constant(DataType type, @Nullable Object value, FlagLocation location) {
        return of(new Constant(type, value, false), location);
    }

    Term missing(FlagLocation location) {
        return open(DataType.NULL, location, wanted -> new Constant(wanted, null, false));
    }

    /** Returns the same term for several uses: it is checked once for each type, and computed once for each row. */
    public Term shared(Term term) {
        Map<DataType, Expression> byWanted = new EnumMap<>(DataType.class);
        Map<Expression, Expression> made = new HashMap<>();
        return term.with(
                term.type(),
                wanted -> byWanted.computeIfAbsent(
                        wanted, type -> made.computeIfAbsent(term.preferring(type), this::shared)),
                term.isUsedAsNumber());
    }

    Expression shared(Expression expression) {
        return expression.depth == 1 || expression instanceof MemoizedExpression
                ? expression
                : new MemoizedExpression(expression, slots++);
    }

    static DataType commonType(List<Term> terms) {
        return terms.stream().map(Term::type).min(Comparator.naturalOrder()).orElseThrow();
    }
}
