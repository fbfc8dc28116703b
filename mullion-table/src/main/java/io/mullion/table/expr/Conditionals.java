package io.mullion.table.expr;

import static io.mullion.table.expr.DataType.CONDITION;
import static io.mullion.table.expr.DataType.NUMBER;
import static io.mullion.table.expr.DataType.TEXT;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Gives types to comparisons, and to what chooses between values. */
final class Conditionals {
    private final Terms terms;

    Conditionals(Terms terms) {
        this.terms = terms;
    }

    /** Two columns are numbers if they are ordered, or if either is one elsewhere. */
    Term compare(Relation relation, Term left, Term right) {
        DataType type = Terms.commonType(List.of(left, right));
        if (type.isOpen()) {
            type = !relation.isEquality() || left.isUsedAsNumber() || right.isUsedAsNumber() ? NUMBER : TEXT;
        }
        boolean mayBeWritten = type == TEXT || (type == DataType.TIME && relation.isEquality());
        boolean namesMark = mayBeWritten && (left.namesMark() || right.namesMark());
        return terms.of(
                namesMark
                        ? new ValueComparison(relation, left.asWritten(), right.asWritten())
                        : new ValueComparison(relation, left.as(type), right.as(type)),
                left.place());
    }

    Term junction(boolean isOr, List<Term> conditions, Place place) {
        return terms.of(new Junction(isOr, all(conditions, CONDITION)), place);
    }

    Term between(Term value, Term low, Term high) {
        Term shared = terms.shared(value);
        return junction(
                false,
                List.of(compare(Relation.AT_LEAST, shared, low), compare(Relation.AT_MOST, shared, high)),
                value.place());
    }

    Term in(Term value, List<Term> list) {
        return junction(true, equalities(value, list), value.place());
    }

    private List<Term> equalities(Term value, List<Term> list) {
        Term shared = terms.shared(value);
        return list.stream().map(item -> compare(Relation.EQUAL, shared, item)).toList();
    }

    /** Takes any subject, each test with its value, and the value for all else. */
    Term cases(List<Term> operands, Place place) {
        int first = (operands.size() + 1) % 2;
        List<Term> tests = new ArrayList<>();
        List<Term> values = new ArrayList<>();
        for (int i = first; i + 1 < operands.size(); i += 2) {
            tests.add(operands.get(i));
            values.add(operands.get(i + 1));
        }
        values.add(operands.get(operands.size() - 1));
        List<Expression> conditions = all(first == 0 ? tests : equalities(operands.get(0), tests), CONDITION);
        return oneOf(values, place, type -> new Choice(type, conditions, all(values, type)));
    }

    Term coalesce(List<Term> operands, Place place) {
        return oneOf(operands, place, type -> {
            List<Expression> values =
                    all(operands, type).stream().map(terms::shared).toList();
            List<Expression> tests = values.subList(0, values.size() - 1).stream()
                    .<Expression>map(value -> new Negation(new NullTest(value)))
                    .toList();
            return new Choice(type, tests, values);
        });
    }

    Term nullIf(Term value, Term other, Place place) {
        Term shared = terms.shared(value);
        return cases(List.of(compare(Relation.EQUAL, shared, other), terms.missing(place), shared), place);
    }

    Term extremum(Relation better, List<Term> operands, Place place) {
        DataType type = Terms.commonType(operands);
        return terms.of(new Extremum(better, all(operands, type.isOpen() ? NUMBER : type)), place);
    }

    /** A choice among columns is as open as they are, and is used as a number if any of them is. */
    private Term oneOf(List<Term> values, Place place, Function<DataType, Expression> reader) {
        DataType type = Terms.commonType(values);
        if (!type.isOpen()) {
            return terms.of(reader.apply(type), place);
        }
        return terms.open(type, place, reader)
                .with(type, reader, values.stream().anyMatch(Term::isUsedAsNumber));
    }

    private static List<Expression> all(List<Term> operands, DataType type) {
        return operands.stream().map(operand -> operand.as(type)).toList();
    }
}
