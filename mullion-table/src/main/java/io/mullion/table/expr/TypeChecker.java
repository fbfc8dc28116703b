package io.mullion.table.expr;

import static io.mullion.table.expr.DataType.CONDITION;
import static io.mullion.table.expr.DataType.NUMBER;
import static io.mullion.table.expr.DataType.TEXT;
import static io.mullion.table.expr.DataType.TIME;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.Suggestions;
import io.mullion.table.error.Text;
import io.mullion.table.value.Decimal;
import io.mullion.table.value.TextNormalizer;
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
    private final TermFactory terms;
    private final ConditionalChecker conditionals;

    public TypeChecker(Scope scope, TermFactory terms) {
        this.scope = scope;
        this.terms = terms;
        this.conditionals = new ConditionalChecker(terms);
    }

    public Term check(SyntaxNode syntax) {
        return switch (syntax.kind()) {
            case NUMBER -> number(syntax);
            case TEXT -> terms.constant(TEXT, TextNormalizer.compose(syntax.text()), syntax.location());
            case NAME -> scope.column(syntax);
            case FUNCTION -> function(syntax);
            case OPERATOR -> operator(syntax.text(), operands(syntax), syntax.location());
        };
    }

    /** Joins two texts, as the columns of {@code --time} are joined. */
    public Term joinWithSpace(Term first, Term second) {
        FlagLocation location = first.location();
        Term spaced = call(TextOperator.JOINING, List.of(first, terms.constant(TEXT, " ", location)), location);
        return call(TextOperator.JOINING, List.of(spaced, second), location);
    }

    private List<Term> operands(SyntaxNode syntax) {
        List<Term> operands = new ArrayList<>();
        for (SyntaxNode operand : syntax.operands()) {
            operands.add(check(operand));
        }
        return operands;
    }

    private Term number(SyntaxNode literal) {
        try {
            return terms.constant(NUMBER, Decimal.parse(literal.text()).toBigDecimal(), literal.location());
        } catch (BadValueException e) {
            throw literal.location().refuse("this number " + e.getMessage() + ".");
        }
    }

    private Term operator(String name, List<Term> operands, FlagLocation location) {
        return switch (name) {
            case "null" -> terms.missing(location);
            case "true", "false" -> truth(name.equals("true"), location);
            case "and", "or" -> conditionals.junction(name.equals("or"), operands, location);
            case "not" -> terms.of(new Negation(operands.get(0).as(CONDITION)), location);
            case "is null" -> terms.of(new IsNullExpression(operands.get(0).asItIs()), location);
            case "is true" ->
                conditionals.cases(List.of(operands.get(0), truth(true, location), truth(false, location)), location);
            case "between" -> conditionals.between(operands.get(0), operands.get(1), operands.get(2));
            case "in" -> conditionals.in(operands.get(0), operands.subList(1, operands.size()));
            case "case" -> conditionals.cases(operands, location);
            case "cast" -> cast(operands.get(0), operands.get(1));
            case "||" -> call(TextOperator.JOINING, operands, location);
            case "like" -> call(TextOperator.LIKE, operands, location);
            case "ilike" -> call(TextOperator.ILIKE, operands, location);
            case "+", "-", "*", "/", "%" ->
                operands.size() == 1
                        ? arithmetic(
                                name.charAt(0),
                                terms.constant(NUMBER, BigDecimal.ZERO, location),
                                asNumber(operands.get(0)),
                                location)
                        : arithmetic(name.charAt(0), operands.get(0), operands.get(1), location);
            default -> conditionals.compare(ComparisonOperator.of(name), operands.get(0), operands.get(1));
        };
    }

    private Term truth(boolean holds, FlagLocation location) {
        return terms.constant(CONDITION, holds ? BigDecimal.ONE : BigDecimal.ZERO, location);
    }

    private Term asNumber(Term term) {
        return terms.of(term.as(NUMBER), term.location());
    }

    /**
     * A column that is subtracted from a time, or a time from it, is a time too. Any other number beside one is
     * seconds.
     */
    private Term arithmetic(char sign, Term left, Term right, FlagLocation location) {
        boolean leftIsTime = left.type() == TIME;
        boolean rightIsTime = right.type() == TIME;
        if (sign == '-' && (leftIsTime || rightIsTime) && left.type() != NUMBER && right.type() != NUMBER) {
            return terms.of(new Arithmetic(sign, left.as(TIME), right.as(TIME), location), location);
        }
        boolean shifts = (sign == '+' && leftIsTime != rightIsTime) || (sign == '-' && leftIsTime);
        Term result = terms.of(
                new Arithmetic(
                        sign,
                        left.as(shifts && leftIsTime ? TIME : NUMBER),
                        right.as(shifts && rightIsTime ? TIME : NUMBER),
                        location),
                location);
        return shifts ? call(TimeFunction.TO_TIMESTAMP, List.of(result), location) : result;
    }

    private Term cast(Term value, Term type) {
        FlagLocation location = value.location();
        return switch (type.constantText()) {
            case "double", "float", "real", "numeric", "decimal" -> asNumber(value);
            case "integer", "int", "bigint" -> call(NumberFunction.ROUND, List.of(value), location);
            case "varchar", "text", "string" -> terms.of(value.as(TEXT), location);
            case "timestamp", "timestamptz" -> terms.of(value.as(TIME), location);
            case "boolean", "bool" -> terms.of(value.as(CONDITION), location);
            case "date" -> throw type.location().refuse("there is no such type. " + UnsupportedSql.DAY);
            default ->
                throw type.location()
                        .refuse("there is no such type. Use double, integer, varchar, timestamp or boolean.");
        };
    }

    private Term function(SyntaxNode call) {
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
            throw call.location()
                    .refuse("there is no function " + Text.quote(call.text()) + "."
                            + (nearest.isEmpty()
                                    ? " There are " + String.join(", ", new TreeSet<>(names)) + "."
                                    : nearest));
        }
        call.requireOperands(
                function.signature().least(), function.signature().parameters().size());
        return call(function, operands(call), call.location());
    }

    private Term form(SyntaxNode call, List<Term> operands) {
        FlagLocation location = call.location();
        switch (call.text()) {
            case "ifnull", "nullif" -> call.requireOperands(2, 2);
            case "if" -> call.requireOperands(3, 3);
            default -> call.requireOperands(1, Integer.MAX_VALUE);
        }
        return switch (call.text()) {
            case "coalesce", "ifnull" -> conditionals.coalesce(operands, location);
            case "nullif" -> conditionals.nullIf(operands.get(0), operands.get(1), location);
            case "if" -> conditionals.cases(operands, location);
            case "least" -> conditionals.extremum(ComparisonOperator.BELOW, operands, location);
            case "greatest" -> conditionals.extremum(ComparisonOperator.ABOVE, operands, location);
            default -> concat(operands, location);
        };
    }

    /** Unlike {@code ||}, it passes over missing values. */
    private Term concat(List<Term> operands, FlagLocation location) {
        Term empty = terms.constant(TEXT, "", location);
        Term whole = empty;
        for (Term operand : operands) {
            Term part = conditionals.coalesce(List.of(terms.of(operand.as(TEXT), operand.location()), empty), location);
            whole = call(TextOperator.JOINING, List.of(whole, part), location);
        }
        return whole;
    }

    private Term call(ScalarFunction function, List<Term> arguments, FlagLocation location) {
        List<Expression> operands = new ArrayList<>();
        List<Term> typed = new ArrayList<>();
        for (Term argument : arguments) {
            Expression operand = argument.as(function.signature().parameters().get(operands.size()));
            operands.add(operand);
            typed.add(terms.of(operand, argument.location()));
        }
        return terms.of(new FunctionCall(function, function.bind(typed), operands, location), location);
    }
}
