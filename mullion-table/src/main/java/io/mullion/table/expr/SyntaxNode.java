package io.mullion.table.expr;

import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import java.util.List;
import java.util.stream.Collectors;

/**
 * An expression as it was written, before its names are looked up.
 *
 * @param text a literal's value, a column's name, or that of a function or an operator in lower case
 * @param typed for an argument of a function, its text as it was typed; otherwise empty
 * @param depth the number of levels down to its deepest operand
 */
public record SyntaxNode(
        Kind kind, String text, List<SyntaxNode> operands, FlagLocation location, String typed, int depth) {
    /** This limit bounds the stack that parsing and evaluating take. */
    static final int MOST_LEVELS = 100;

    /** What a node is. */
    public enum Kind {
        NUMBER,
        TEXT,
        NAME,
        FUNCTION,
        /** Also {@code case}, {@code cast}, and the words {@code null}, {@code true} and {@code false}. */
        OPERATOR
    }

    static SyntaxNode of(Kind kind, String text, List<SyntaxNode> operands, FlagLocation location) {
        int depth = 1;
        for (SyntaxNode operand : operands) {
            depth = Math.max(depth, operand.depth + 1);
        }
        if (depth > MOST_LEVELS) {
            throw tooDeep(location);
        }
        return new SyntaxNode(kind, text, List.copyOf(operands), location, "", depth);
    }

    static UsageException tooDeep(FlagLocation location) {
        return location.refuse("an expression may have at most " + MOST_LEVELS
                + " levels of brackets, operators and functions. Write it more simply.");
    }

    /** Returns a column's name as a flag gives it, outside any expression. */
    public static SyntaxNode column(String name, FlagLocation location) {
        return of(Kind.NAME, name, List.of(), location);
    }

    SyntaxNode typedAs(String spelling) {
        return new SyntaxNode(kind, text, operands, location, spelling, depth);
    }

    /** What messages call an argument of a function. */
    public String asTyped() {
        return kind == Kind.NAME ? text : typed;
    }

    /** Refuses this where a value that varies is needed, if it is constant and starts with a text, which was meant as a column. */
    public void refuseQuotedColumn() {
        SyntaxNode first = leftmostLeaf();
        if (first.kind == Kind.TEXT && isLiteralsOnly()) {
            throw first.location.refuse("this is a text, so the value is the same for all rows. If you mean a column,"
                    + " put its name in double quotes, and not in single quotes.");
        }
    }

    private boolean isLiteralsOnly() {
        return kind != Kind.NAME && kind != Kind.FUNCTION && operands.stream().allMatch(SyntaxNode::isLiteralsOnly);
    }

    private SyntaxNode leftmostLeaf() {
        return operands.isEmpty() ? this : operands.get(0).leftmostLeaf();
    }

    /** Refuses a call with too few or too many arguments. */
    public void requireOperands(int least, int most) {
        if (operands.size() < least || operands.size() > most) {
            String count = least == most
                    ? Text.count(least, "argument")
                    : most == Integer.MAX_VALUE
                            ? "at least " + Text.count(least, "argument")
                            : least + " to " + Text.count(most, "argument");
            throw location.refuse(text + " takes " + count + ", not " + operands.size() + ".");
        }
    }

    /** Spells alike what differs only in spaces, brackets and the letter case of functions. */
    @Override
    public String toString() {
        return switch (kind) {
            case NUMBER -> text;
            case TEXT -> "'" + text.replace("'", "''") + "'";
            case NAME -> '"' + text.replace("\"", "\"\"") + '"';
            case FUNCTION, OPERATOR ->
                operands.stream().map(SyntaxNode::toString).collect(Collectors.joining(", ", text + "(", ")"));
        };
    }
}
