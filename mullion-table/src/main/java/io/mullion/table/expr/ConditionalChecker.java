package io.mullion.table.expr;

import static io.mullion.table.expr.DataType.CONDITION;
import static io.mullion.table.expr.DataType.NUMBER;
import static io.mullion.table.expr.DataType.TEXT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Gives types to comparisons, and to {@code case}, {@code coalesce} and the other forms that choose between values. */
final class ConditionalChecker {
    private final TermFactory terms;

    ConditionalChecker(TermFactory terms) {
        this.terms = terms;
    }

    /** Two columns are numbers if they are ordered, or if either is one elsewhere. */
    Term compare(ComparisonOperator relation, Term left, Term right) {
        DataType type = TermFactory.commonType(List.of(left, right));
        if (type.isOpen()) {
            type = !relation.isEquality() || left.isUsedAsNumber() || right.isUsedAsNumber() ? NUMBER : TEXT;
        }
        boolean mayBeWritten = type == TEXT || (type == DataType.TIME && relation.isEquality());
        boolean namesMark = mayBeWritten && (left.namesMark() || right.namesMark());
        return terms.of(
                namesMark
                        ? new ValueComparison(relation, left.asWritten(), right.asWritten())
                        : new ValueComparison(relation, left.as(type), right.as(type)),
                left.location());
    }

    Term junction(boolean isOr, List<Term> conditions, FlagLocation location) {
        return terms.of(new AndOrExpression(isOr, all(conditions, CONDITION)), location);
    }

    Term between(Term value, Term low, Term high) {
        Term shared = terms.shared(value);
        return junction(
                false,
                List.of(
                        compare(ComparisonOperator.AT_LEAST, shared, low),
                        compare(ComparisonOperator.AT_MOST, shared, high)),
                value.location());
    }

    Term in(Term value, List<Term> list) {
        return junction(true, equalities(value, list), value.location());
    }

    private List<Term> equalities(Term value, List<Term> list) {
        Term shared = terms.shared(value);
        return list.stream()
                .map(item -> compare(ComparisonOperator.EQUAL, shared, item))
                .toList();
    }

    /**
     * Checks a {@code case}. The operands are the subject if there is one, each {@code when} with its {@code then}, and
     * the {@code else}.
     */
    Term cases(List<Term> operands, FlagLocation location) {
        int first = (operands.size() + 1) % 2;
        List<Term> tests = new ArrayList<>();
        List<Term> values = new ArrayList<>();
        for (int i = first; i + 1 < operands.size(); i += 2) {
            tests.add(operands.get(i));
            values.add(operands.get(i + 1));
        }
        values.add(operands.get(operands.size() - 1));
        List<Expression> conditions = all(first == 0 ? tests : equalities(operands.get(0), tests), CONDITION);
        return oneOf(values, location, type -> new CaseExpression(type, conditions, all(values, type)));
    }

    Term coalesce(List<Term> operands, FlagLocation location) {
        return oneOf(operands, location, type -> {
            List<Expression> values =
                    all(operands, type).stream().map(terms::shared).toList();
            List<Expression> tests = values.subList(0, values.size() - 1).stream()
                    .<Expression>map(value -> new Negation(new IsNullExpression(value)))
                    .toList();
            return new CaseExpression(type, tests, values);
        });
    }

    Term nullIf(Term value, Term other, FlagLocation location) {
        Term shared = terms.shared(value);
        return cases(
                List.of(compare(ComparisonOperator.EQUAL, shared, other), terms.missing(location), shared), location);
    }

    Term extremum(ComparisonOperator better, List<Term> operands, FlagLocation location) {
        DataType type = TermFactory.commonType(operands);
        return terms.of(new LeastOrGreatest(better, all(operands, type.isOpen() ? NUMBER : type)), location);
    }

    /** A choice among untyped columns is untyped too. It counts as a number if any of the columns does. */
    private Term oneOf(List<Term> values, FlagLocation location, Function<DataType, Expression> reader) {
        DataType type = TermFactory.commonType(values);
        if (!type.isOpen()) {
            return terms.of(reader.apply(type), location);
        }
        return terms.open(type, location, reader)
                .with(type, reader, values.stream().anyMatch(Term::isUsedAsNumber));
    }

    private static List<Expression> all(List<Term> operands, DataType type) {
        return operands.stream().map(operand -> operand.as(type)).toList();
    }
}
