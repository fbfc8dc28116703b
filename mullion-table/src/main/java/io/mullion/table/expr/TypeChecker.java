package io.mullion.table.expr;

import static io.mullion.table.expr.DataType.CONDITION;
import static io.mullion.table.expr.DataType.NUMBER;
import static io.mullion.table.expr.DataType.TEXT;
import static io.mullion.table.expr.DataType.TIME;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.Suggestions;
import io.mullion.table.error.Text;
import io.mullion.table.value.Decimal;
import io.mullion.table.value.Names;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** Looks up the names of an expression, and gives each operand the type that its use asks for. */
public final class TypeChecker {
    /** The functions that take any type, or missing values. */
    private static final List<String> FORMS =
            List.of("coalesce", "ifnull", "nullif", "if", "least", "greatest", "concat");

    private final Scope scope;
    private final Terms terms;
    private final Conditionals conditionals;

    public TypeChecker(Scope scope, Terms terms) {
        this.scope = scope;
        this.terms = terms;
        this.conditionals = new Conditionals(terms);
    }

    public Term check(Syntax syntax) {
        return switch (syntax.kind()) {
            case NUMBER -> number(syntax);
            case TEXT -> terms.constant(TEXT, Names.compose(syntax.text()), syntax.place());
            case NAME -> scope.column(syntax);
            case FUNCTION -> function(syntax);
            case OPERATOR -> operator(syntax.text(), operands(syntax), syntax.place());
        };
    }

    /** Joins two texts, as the columns of {@code --time} are joined. */
    public Term joinWithSpace(Term first, Term second) {
        Place place = first.place();
        Term spaced = call(TextOperator.JOINING, List.of(first, terms.constant(TEXT, " ", place)), place);
        return call(TextOperator.JOINING, List.of(spaced, second), place);
    }

    private List<Term> operands(Syntax syntax) {
        List<Term> operands = new ArrayList<>();
        for (Syntax operand : syntax.operands()) {
            operands.add(check(operand));
        }
        return operands;
    }

    private Term number(Syntax literal) {
        try {
            return terms.constant(NUMBER, Decimal.parse(literal.text()).toBigDecimal(), literal.place());
        } catch (BadValueException e) {
            throw literal.place().refuse("this number " + e.getMessage() + ".");
        }
    }

    private Term operator(String name, List<Term> operands, Place place) {
        return switch (name) {
            case "null" -> terms.missing(place);
            case "true", "false" -> truth(name.equals("true"), place);
            case "and", "or" -> conditionals.junction(name.equals("or"), operands, place);
            case "not" -> terms.of(new Negation(operands.get(0).as(CONDITION)), place);
            case "is null" -> terms.of(new NullTest(operands.get(0).asItIs()), place);
            case "is true" ->
                conditionals.cases(List.of(operands.get(0), truth(true, place), truth(false, place)), place);
            case "between" -> conditionals.between(operands.get(0), operands.get(1), operands.get(2));
            case "in" -> conditionals.in(operands.get(0), operands.subList(1, operands.size()));
            case "case" -> conditionals.cases(operands, place);
            case "cast" -> cast(operands.get(0), operands.get(1));
            case "||" -> call(TextOperator.JOINING, operands, place);
            case "like" -> call(TextOperator.LIKE, operands, place);
            case "ilike" -> call(TextOperator.ILIKE, operands, place);
            case "+", "-", "*", "/", "%" ->
                operands.size() == 1
                        ? arithmetic(
                                name.charAt(0),
                                terms.constant(NUMBER, BigDecimal.ZERO, place),
                                asNumber(operands.get(0)),
                                place)
                        : arithmetic(name.charAt(0), operands.get(0), operands.get(1), place);
            default -> conditionals.compare(Relation.of(name), operands.get(0), operands.get(1));
        };
    }

    private Term truth(boolean holds, Place place) {
        return terms.constant(CONDITION, holds ? BigDecimal.ONE : BigDecimal.ZERO, place);
    }

    private Term asNumber(Term term) {
        return terms.of(term.as(NUMBER), term.place());
    }

    /** A column that is subtracted from a time, or a time from it, is a time too. Any other number beside one is seconds. */
    private Term arithmetic(char sign, Term left, Term right, Place place) {
        boolean leftIsTime = left.type() == TIME;
        boolean rightIsTime = right.type() == TIME;
        if (sign == '-' && (leftIsTime || rightIsTime) && left.type() != NUMBER && right.type() != NUMBER) {
            return terms.of(new Arithmetic(sign, left.as(TIME), right.as(TIME), place), place);
        }
        boolean shifts = (sign == '+' && leftIsTime != rightIsTime) || (sign == '-' && leftIsTime);
        Term result = terms.of(
                new Arithmetic(
                        sign,
                        left.as(shifts && leftIsTime ? TIME : NUMBER),
                        right.as(shifts && rightIsTime ? TIME : NUMBER),
                        place),
                place);
        return shifts ? call(TimeFunction.TO_TIMESTAMP, List.of(result), place) : result;
    }

    private Term cast(Term value, Term type) {
        Place place = value.place();
        return switch (type.constantText()) {
            case "double", "float", "real", "numeric", "decimal" -> asNumber(value);
            case "integer", "int", "bigint" -> call(NumberFunction.ROUND, List.of(value), place);
            case "varchar", "text", "string" -> terms.of(value.as(TEXT), place);
            case "timestamp", "timestamptz" -> terms.of(value.as(TIME), place);
            case "boolean", "bool" -> terms.of(value.as(CONDITION), place);
            case "date" -> throw type.place().refuse("there is no such type. " + OtherSql.DAY);
            default ->
                throw type.place().refuse("there is no such type. Use double, integer, varchar, timestamp or boolean.");
        };
    }

    private Term function(Syntax call) {
        if (FORMS.contains(call.text())) {
            return form(call, operands(call));
        }
        Term aggregate = scope.aggregate(call);
        if (aggregate != null) {
            return aggregate;
        }
        ScalarFunction function = Functions.named(call.text());
        if (function == null) {
            List<String> names = new ArrayList<>(scope.aggregateNames());
            names.addAll(Functions.names());
            names.addAll(FORMS);
            String nearest = Suggestions.didYouMean(call.text(), names);
            throw call.place()
                    .refuse("there is no function " + Text.quote(call.text()) + "."
                            + (nearest.isEmpty()
                                    ? " There are " + String.join(", ", new TreeSet<>(names)) + "."
                                    : nearest));
        }
        call.requireOperands(
                function.signature().least(), function.signature().parameters().size());
        return call(function, operands(call), call.place());
    }

    private Term form(Syntax call, List<Term> operands) {
        Place place = call.place();
        switch (call.text()) {
            case "ifnull", "nullif" -> call.requireOperands(2, 2);
            case "if" -> call.requireOperands(3, 3);
            default -> call.requireOperands(1, Integer.MAX_VALUE);
        }
        return switch (call.text()) {
            case "coalesce", "ifnull" -> conditionals.coalesce(operands, place);
            case "nullif" -> conditionals.nullIf(operands.get(0), operands.get(1), place);
            case "if" -> conditionals.cases(operands, place);
            case "least" -> conditionals.extremum(Relation.BELOW, operands, place);
            case "greatest" -> conditionals.extremum(Relation.ABOVE, operands, place);
            default -> concat(operands, place);
        };
    }

    /** Unlike {@code ||}, it passes over missing values. */
    private Term concat(List<Term> operands, Place place) {
        Term empty = terms.constant(TEXT, "", place);
        Term whole = empty;
        for (Term operand : operands) {
            Term part = conditionals.coalesce(List.of(terms.of(operand.as(TEXT), operand.place()), empty), place);
            whole = call(TextOperator.JOINING, List.of(whole, part), place);
        }
        return whole;
    }

    private Term call(ScalarFunction function, List<Term> arguments, Place place) {
        List<Expression> operands = new ArrayList<>();
        List<Term> typed = new ArrayList<>();
        for (Term argument : arguments) {
            Expression operand = argument.as(function.signature().parameters().get(operands.size()));
            operands.add(operand);
            typed.add(terms.of(operand, argument.place()));
        }
        return terms.of(new FunctionCall(function, function.bind(typed), operands, place), place);
    }
}
