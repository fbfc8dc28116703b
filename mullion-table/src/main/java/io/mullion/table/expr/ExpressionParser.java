package io.mullion.table.expr;

import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.expr.Syntax.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;

/** Parses an expression by recursive descent, with SQL's precedence. Each method reads one level, from the loosest. */
public final class ExpressionParser {
    static final int MOST_CHARACTERS = 10_000;

    /** The words that cannot start a value. {@code end} can, since many columns have that name. */
    private static final Set<String> RESERVED =
            Set.of("and", "or", "not", "when", "then", "else", "in", "is", "like", "ilike", "between", "as");

    private final List<Token> tokens;
    private int next;
    private int levels;

    private ExpressionParser(List<Token> tokens) {
        this.tokens = tokens;
    }

    /** Parses a flag's value from a place to its end. */
    public static Syntax parse(Place start) {
        if (start.value().length() > MOST_CHARACTERS) {
            throw start.moveTo(MOST_CHARACTERS)
                    .refuse("an expression may have " + Text.count(MOST_CHARACTERS, "character")
                            + ". Split it with --let.");
        }
        var parser = new ExpressionParser(Token.split(start));
        Syntax whole = parser.expression();
        if (parser.peek().kind() != Token.Kind.END) {
            throw parser.peek().is(")")
                    ? parser.peek().place().refuse("this bracket closes nothing.")
                    : parser.expected("an operator", " Put a column whose name has a space in double quotes.");
        }
        return whole;
    }

    private Syntax expression() {
        if (++levels > Syntax.MOST_LEVELS) {
            throw Syntax.tooDeep(peek().place());
        }
        Syntax whole = series("or");
        levels--;
        return whole;
    }

    /** One node for the whole series, so that its length adds no levels. */
    private Syntax series(String word) {
        List<Syntax> operands = new ArrayList<>();
        do {
            operands.add(word.equals("or") ? series("and") : negation());
        } while (take(word));
        return operands.size() == 1
                ? operands.get(0)
                : Syntax.of(Kind.OPERATOR, word, operands, operands.get(0).place());
    }

    private Syntax negation() {
        Place place = peek().place();
        int nots = 0;
        while (take("not")) {
            nots++;
        }
        Syntax operand = test();
        for (; nots > 0; nots--) {
            operand = operator("not", place, operand);
        }
        return operand;
    }

    private Syntax test() {
        Syntax operand = comparison();
        for (Place place = peek().place(); take("is"); place = peek().place()) {
            boolean negated = take("not");
            operand = negatedIf(negated, testAfterIs(operand, place));
        }
        return operand;
    }

    /** Each of these is true or false, and never missing. */
    private Syntax testAfterIs(Syntax operand, Place place) {
        if (take("null")) {
            return operator("is null", place, operand);
        }
        if (take("true")) {
            return operator("is true", place, operand);
        }
        if (take("false")) {
            return operator("is true", place, operator("not", place, operand));
        }
        throw expected("null, true or false", " To compare two values, write = or !=.");
    }

    private Syntax comparison() {
        Syntax left = membership();
        if (!isComparing()) {
            return left;
        }
        Token sign = tokens.get(next++);
        Syntax right = membership();
        if (isComparing()) {
            throw peek().place().refuse("comparisons cannot be chained. Write a < b and b < c, or use between.");
        }
        if (isNull(left) || isNull(right)) {
            throw sign.place().refuse("a comparison with null is never true. Write x is null, or x is not null.");
        }
        return operator(sign.is("<>") ? "!=" : sign.is("==") ? "=" : sign.text(), sign.place(), left, right);
    }

    private static boolean isNull(Syntax syntax) {
        return syntax.kind() == Kind.OPERATOR && syntax.text().equals("null");
    }

    private boolean isComparing() {
        return isAny("=", "==", "!=", "<>", "<", "<=", ">", ">=");
    }

    private Syntax membership() {
        Syntax left = concatenation();
        Place place = peek().place();
        boolean negated = take("not");
        if (take("between")) {
            Syntax low = concatenation();
            require("and");
            return negatedIf(negated, operator("between", place, left, low, concatenation()));
        }
        if (take("in")) {
            require("(");
            List<Syntax> operands = new ArrayList<>(List.of(left));
            operands.addAll(list());
            return negatedIf(negated, Syntax.of(Kind.OPERATOR, "in", operands, place));
        }
        if (isAny("like", "ilike")) {
            String word = tokens.get(next++).text().toLowerCase(Locale.ROOT);
            return negatedIf(negated, operator(word, place, left, concatenation()));
        }
        if (negated) {
            throw expected("in, between or like", "");
        }
        return left;
    }

    private Syntax concatenation() {
        return fromLeft(this::sum, "||");
    }

    private Syntax sum() {
        return fromLeft(this::product, "+", "-");
    }

    private Syntax product() {
        return fromLeft(this::signed, "*", "/", "%");
    }

    private Syntax fromLeft(Supplier<Syntax> operand, String... signs) {
        Syntax left = operand.get();
        while (isAny(signs)) {
            Token sign = tokens.get(next++);
            left = operator(sign.text(), sign.place(), left, operand.get());
        }
        return left;
    }

    private Syntax signed() {
        int first = next;
        while (isAny("-", "+")) {
            next++;
        }
        List<Token> signs = tokens.subList(first, next);
        Syntax operand = value();
        while (take("::")) {
            operand = cast(operand);
        }
        for (int i = signs.size() - 1; i >= 0; i--) {
            operand = operator(signs.get(i).text(), signs.get(i).place(), operand);
        }
        return operand;
    }

    private Syntax value() {
        Token token = peek();
        String word = token.text().toLowerCase(Locale.ROOT);
        if (take("(")) {
            Syntax inner = expression();
            require(")");
            return inner;
        }
        Kind kind = switch (token.kind()) {
            case NUMBER -> Kind.NUMBER;
            case TEXT -> Kind.TEXT;
            case QUOTED_NAME, WORD -> Kind.NAME;
            case SIGN, END -> throw expected("a value", "");
        };
        if (token.kind() == Token.Kind.WORD && RESERVED.contains(word)) {
            throw expected("a value", " If this is a column, put its name in double quotes.");
        }
        next++;
        return token.kind() == Token.Kind.WORD
                ? afterWord(token, word)
                : Syntax.of(kind, token.text(), List.of(), token.place());
    }

    private Syntax afterWord(Token token, String word) {
        Place place = token.place();
        if (word.equals("null") || word.equals("true") || word.equals("false")) {
            return operator(word, place);
        }
        if (word.equals("case")) {
            return cases(place);
        }
        if ((word.equals("timestamp") || word.equals("date")) && peek().kind() == Token.Kind.TEXT) {
            return operator("cast", place, value(), Syntax.of(Kind.TEXT, "timestamp", List.of(), place));
        }
        if (!take("(")) {
            return Syntax.of(Kind.NAME, token.text(), List.of(), place);
        }
        if (!word.equals("cast")) {
            return call(word, place);
        }
        Syntax operand = expression();
        require("as");
        Syntax cast = cast(operand);
        require(")");
        return cast;
    }

    private Syntax cast(Syntax operand) {
        if (peek().kind() != Token.Kind.WORD) {
            throw expected("the name of a type", "");
        }
        Token type = tokens.get(next++);
        return operator(
                "cast",
                operand.place(),
                operand,
                Syntax.of(Kind.TEXT, type.text().toLowerCase(Locale.ROOT), List.of(), type.place()));
    }

    private Syntax call(String function, Place place) {
        String instead = OtherSql.insteadOfFunction(function);
        if (instead != null) {
            throw place.refuse("there is no function " + Text.quote(function) + ". " + instead);
        }
        String name = function;
        if (function.equals("count") && take("distinct")) {
            name = "distinct";
        } else if (function.equals("count") && take("*")) {
            require(")");
            return Syntax.of(Kind.FUNCTION, name, List.of(), place);
        } else if (peek().is("distinct") && !tokens.get(next + 1).is("(")) {
            throw peek().place().refuse("only count takes the word distinct.");
        }
        return Syntax.of(Kind.FUNCTION, name, take(")") ? List.of() : list(), place);
    }

    /** Reads up to the closing bracket. */
    private List<Syntax> list() {
        List<Syntax> items = new ArrayList<>();
        do {
            Place start = peek().place();
            Syntax item = expression();
            items.add(item.typedAs(
                    start.value().substring(start.at(), peek().place().at()).strip()));
        } while (take(","));
        require(")");
        return items;
    }

    /** Its operands are any subject, each test with its value, and the value for all else. */
    private Syntax cases(Place place) {
        List<Syntax> operands = new ArrayList<>();
        if (!peek().is("when")) {
            operands.add(expression());
        }
        require("when");
        do {
            operands.add(expression());
            require("then");
            operands.add(expression());
        } while (take("when"));
        operands.add(take("else") ? expression() : operator("null", place));
        require("end");
        return Syntax.of(Kind.OPERATOR, "case", operands, place);
    }

    private static Syntax negatedIf(boolean negated, Syntax condition) {
        return negated ? operator("not", condition.place(), condition) : condition;
    }

    private static Syntax operator(String name, Place place, Syntax... operands) {
        return Syntax.of(Kind.OPERATOR, name, List.of(operands), place);
    }

    private Token peek() {
        return tokens.get(next);
    }

    private boolean isAny(String... spellings) {
        for (String spelling : spellings) {
            if (peek().is(spelling)) {
                return true;
            }
        }
        return false;
    }

    private boolean take(String spelling) {
        boolean found = peek().is(spelling);
        next += found ? 1 : 0;
        return found;
    }

    private void require(String spelling) {
        if (!take(spelling)) {
            throw expected(Text.quote(spelling), "");
        }
    }

    private UsageException expected(String what, String usualAdvice) {
        // A word such as interval passes for a column, so the fault shows only after it.
        String instead = OtherSql.insteadOfWord(peek());
        if (instead == null
                && next > 0
                && peek().kind() != Token.Kind.END
                && tokens.get(next - 1).is("interval")) {
            instead = OtherSql.insteadOfWord(tokens.get(next - 1));
        }
        String advice = instead == null ? usualAdvice : " " + instead;
        return peek().place()
                .refuse(what + " should come "
                        + (peek().kind() == Token.Kind.END
                                ? "at the end."
                                : "here, not " + Text.quote(peek().text()) + ".")
                        + advice);
    }
}
