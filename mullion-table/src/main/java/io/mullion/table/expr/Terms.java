package io.mullion.table.expr;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the terms of one scope, whose expressions share a {@link Frame}. */
public final class Terms {
    private final Conventions conventions;
    private int slots;

    public Terms(Conventions conventions) {
        this.conventions = conventions;
    }

    public Term of(Expression expression, Place place) {
        Expression folded = Constant.fold(expression, place, conventions);
        return open(expression.type, place, wanted -> folded);
    }

    /** Returns one whose reader may heed the type that is wanted. */
    Term open(DataType type, Place place, Function<DataType, Expression> reader) {
        return new Term(type, place, conventions, reader, null, false);
    }

    Term constant(DataType type, @Nullable Object value, Place place) {
        return of(new Constant(type, value, false), place);
    }

    Term missing(Place place) {
        return open(DataType.NULL, place, wanted -> new Constant(wanted, null, false));
    }

    /** Returns the same term for several uses: it is checked once for each type, and computed once for each row. */
    public Term shared(Term term) {
        Map<DataType, Expression> byWanted = new EnumMap<>(DataType.class);
        Map<Expression, Expression> made = new HashMap<>();
        return term.with(
                term.type(),
                wanted -> byWanted.computeIfAbsent(wanted, type -> made.computeIfAbsent(term.near(type), this::shared)),
                term.isUsedAsNumber());
    }

    Expression shared(Expression expression) {
        return expression.depth == 1 || expression instanceof Shared ? expression : new Shared(expression, slots++);
    }

    static DataType commonType(List<Term> terms) {
        return terms.stream().map(Term::type).min(Comparator.naturalOrder()).orElseThrow();
    }
}
