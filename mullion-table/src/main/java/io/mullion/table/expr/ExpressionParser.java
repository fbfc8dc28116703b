package io.mullion.table.expr;

import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.expr.SyntaxNode.Kind;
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

    private static final String NAME_WITH_SPACE = " Put a column whose name has a space in double quotes.";

    private final List<Token> tokens;
    private int next;
    private int levels;

    private ExpressionParser(List<Token> tokens) {
        this.tokens = tokens;
    }

    /** Parses a flag's value from a place to its end. */
    public static SyntaxNode parse(FlagLocation start) {
        if (start.value().length() > MOST_CHARACTERS) {
            throw start.moveTo(MOST_CHARACTERS)
                    .refuse("an expression may have at most " + Text.count(MOST_CHARACTERS, "character")
                            + ". Split it with --let.");
        }
        var parser = new ExpressionParser(Token.split(start));
        SyntaxNode whole = parser.expression();
        if (parser.peek().kind() != Token.Kind.END) {
            throw parser.peek().is(")")
                    ? parser.peek().location().refuse("this closing bracket has no opening bracket.")
                    : parser.expected("an operator", NAME_WITH_SPACE);
        }
        return whole;
    }

    private SyntaxNode expression() {
        if (++levels > SyntaxNode.MOST_LEVELS) {
            throw SyntaxNode.tooDeep(peek().location());
        }
        SyntaxNode whole = series("or");
        levels--;
        return whole;
    }

    /** One node for the whole series, so that its length adds no levels. */
    private SyntaxNode series(String word) {
        List<SyntaxNode> operands = new ArrayList<>();
        do {
            operands.add(word.equals("or") ? series("and") : negation());
        } while (take(word));
        return operands.size() == 1
                ? operands.get(0)
                : SyntaxNode.of(Kind.OPERATOR, word, operands, operands.get(0).location());
    }

    private SyntaxNode negation() {
        FlagLocation location = peek().location();
        int nots = 0;
        while (take("not")) {
            nots++;
        }
        SyntaxNode operand = test();
        for (; nots > 0; nots--) {
            operand = operator("not", location, operand);
        }
        return operand;
    }

    private SyntaxNode test() {
        SyntaxNode operand = comparison();
        for (FlagLocation location = peek().location(); take("is"); location = peek().location()) {
            boolean negated = take("not");
            operand = negatedIf(negated, testAfterIs(operand, location));
        }
        return operand;
    }

    /** Each of these is true or false, and never missing. */
    private SyntaxNode testAfterIs(SyntaxNode operand, FlagLocation location) {
        if (take("null")) {
            return operator("is null", location, operand);
        }
        if (take("true")) {
            return operator("is true", location, operand);
        }
        if (take("false")) {
            return operator("is true", location, operator("not", location, operand));
        }
        throw expected("null, true or false", " To compare two values, write = or !=.");
    }

    private SyntaxNode comparison() {
        SyntaxNode left = membership();
        if (!isComparing()) {
            return left;
        }
        Token sign = tokens.get(next++);
        SyntaxNode right = membership();
        if (isComparing()) {
            throw peek().location().refuse("comparisons cannot be chained. Write a < b and b < c, or use between.");
        }
        if (isNull(left) || isNull(right)) {
            throw sign.location().refuse("a comparison with null is never true. Write x is null, or x is not null.");
        }
        return operator(sign.is("<>") ? "!=" : sign.is("==") ? "=" : sign.text(), sign.location(), left, right);
    }

    private static boolean isNull(SyntaxNode syntax) {
        return syntax.kind() == Kind.OPERATOR && syntax.text().equals("null");
    }

    private boolean isComparing() {
        return isAny("=", "==", "!=", "<>", "<", "<=", ">", ">=");
    }

    private SyntaxNode membership() {
        SyntaxNode left = concatenation();
        FlagLocation location = peek().location();
        boolean negated = take("not");
        if (take("between")) {
            SyntaxNode low = concatenation();
            require("and");
            return negatedIf(negated, operator("between", location, left, low, concatenation()));
        }
        if (take("in")) {
            require("(");
            List<SyntaxNode> operands = new ArrayList<>(List.of(left));
            operands.addAll(list());
            return negatedIf(negated, SyntaxNode.of(Kind.OPERATOR, "in", operands, location));
        }
        if (isAny("like", "ilike")) {
            String word = tokens.get(next++).text().toLowerCase(Locale.ROOT);
            return negatedIf(negated, operator(word, location, left, concatenation()));
        }
        if (negated) {
            throw expected("in, between or like", "");
        }
        return left;
    }

    private SyntaxNode concatenation() {
        return fromLeft(this::sum, "||");
    }

    private SyntaxNode sum() {
        return fromLeft(this::product, "+", "-");
    }

    private SyntaxNode product() {
        return fromLeft(this::signed, "*", "/", "%");
    }

    private SyntaxNode fromLeft(Supplier<SyntaxNode> operand, String... signs) {
        SyntaxNode left = operand.get();
        while (isAny(signs)) {
            Token sign = tokens.get(next++);
            left = operator(sign.text(), sign.location(), left, operand.get());
        }
        return left;
    }

    private SyntaxNode signed() {
        int first = next;
        while (isAny("-", "+")) {
            next++;
        }
        List<Token> signs = tokens.subList(first, next);
        SyntaxNode operand = value();
        while (take("::")) {
            operand = cast(operand);
        }
        for (int i = signs.size() - 1; i >= 0; i--) {
            operand = operator(signs.get(i).text(), signs.get(i).location(), operand);
        }
        return operand;
    }

    private SyntaxNode value() {
        Token token = peek();
        String word = token.text().toLowerCase(Locale.ROOT);
        if (take("(")) {
            SyntaxNode inner = expression();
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
                : SyntaxNode.of(kind, token.text(), List.of(), token.location());
    }

    private SyntaxNode afterWord(Token token, String word) {
        FlagLocation location = token.location();
        if (word.equals("null") || word.equals("true") || word.equals("false")) {
            return operator(word, location);
        }
        if (word.equals("case")) {
            return cases(location);
        }
        if ((word.equals("timestamp") || word.equals("date")) && peek().kind() == Token.Kind.TEXT) {
            return operator("cast", location, value(), SyntaxNode.of(Kind.TEXT, "timestamp", List.of(), location));
        }
        if (!take("(")) {
            return SyntaxNode.of(Kind.NAME, token.text(), List.of(), location);
        }
        if (!word.equals("cast")) {
            return call(word, location);
        }
        SyntaxNode operand = expression();
        require("as");
        SyntaxNode cast = cast(operand);
        require(")");
        return cast;
    }

    private SyntaxNode cast(SyntaxNode operand) {
        if (peek().kind() != Token.Kind.WORD) {
            throw expected("the name of a type", "");
        }
        Token type = tokens.get(next++);
        return operator(
                "cast",
                operand.location(),
                operand,
                SyntaxNode.of(Kind.TEXT, type.text().toLowerCase(Locale.ROOT), List.of(), type.location()));
    }

    private SyntaxNode call(String function, FlagLocation location) {
        String instead = UnsupportedSql.insteadOfFunction(function);
        if (instead != null) {
            throw location.refuse("there is no function " + Text.quote(function) + ". " + instead);
        }
        String name = function;
        if (function.equals("count") && take("distinct")) {
            name = "distinct";
        } else if (function.equals("count") && take("*")) {
            require(")");
            return SyntaxNode.of(Kind.FUNCTION, name, List.of(), location);
        } else if (peek().is("distinct") && !tokens.get(next + 1).is("(")) {
            throw peek().location().refuse("only count takes the word distinct.");
        }
        return SyntaxNode.of(Kind.FUNCTION, name, take(")") ? List.of() : list(), location);
    }

    /** Reads up to the closing bracket. */
    private List<SyntaxNode> list() {
        List<SyntaxNode> items = new ArrayList<>();
        do {
            FlagLocation start = peek().location();
            SyntaxNode item = expression();
            items.add(item.typedAs(
                    start.value().substring(start.at(), peek().location().at()).strip()));
        } while (take(","));
        require(")");
        return items;
    }

    /**
     * Reads a {@code case}. The operands are the subject if there is one, each {@code when} with its {@code then}, and
     * the {@code else}.
     */
    private SyntaxNode cases(FlagLocation location) {
        List<SyntaxNode> operands = new ArrayList<>();
        if (!peek().is("when")) {
            operands.add(expression());
        }
        require("when");
        do {
            operands.add(expression());
            require("then");
            operands.add(expression());
        } while (take("when"));
        operands.add(take("else") ? expression() : operator("null", location));
        require("end");
        return SyntaxNode.of(Kind.OPERATOR, "case", operands, location);
    }

    private static SyntaxNode negatedIf(boolean negated, SyntaxNode condition) {
        return negated ? operator("not", condition.location(), condition) : condition;
    }

    private static SyntaxNode operator(String name, FlagLocation location, SyntaxNode... operands) {
        return SyntaxNode.of(Kind.OPERATOR, name, List.of(operands), location);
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
            throw expected(
                    Text.quote(spelling),
                    peek().kind() == Token.Kind.WORD && spelling.equals(")") ? NAME_WITH_SPACE : "");
        }
    }

    private UsageException expected(String what, String usualAdvice) {
        // A word such as interval passes for a column, so the fault shows only after it.
        String instead = UnsupportedSql.insteadOfWord(peek());
        if (instead == null
                && next > 0
                && peek().kind() != Token.Kind.END
                && tokens.get(next - 1).is("interval")) {
            instead = UnsupportedSql.insteadOfWord(tokens.get(next - 1));
        }
        String advice = instead == null ? usualAdvice : " " + instead;
        return peek().location()
                .refuse(what + " should come "
                        + (peek().kind() == Token.Kind.END
                                ? "at the end."
                                : "here, not " + Text.quote(peek().text()) + ".")
                        + advice);
    }
}
