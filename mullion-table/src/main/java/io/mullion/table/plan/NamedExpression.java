package io.mullion.table.plan;

import io.mullion.table.expr.ExpressionParser;
import io.mullion.table.expr.FlagLocation;
import io.mullion.table.expr.SyntaxNode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The value of a flag that names an expression.
 *
 * @param name null if there is none
 */
record NamedExpression(@Nullable String name, SyntaxNode syntax) {
    /** A name in double quotes, or one without the signs that would make it a part of the expression. */
    private static final Pattern NAME = Pattern.compile("\\s*(?:\"([^\"]+)\"\\s*|([^\"'()<>!=]+))=(?!=)");

    static NamedExpression parse(String flag, String value) {
        Matcher named = NAME.matcher(value);
        if (!named.lookingAt()) {
            return new NamedExpression(null, ExpressionParser.parse(new FlagLocation(flag, value, 0)));
        }
        String name = named.group(1) != null ? named.group(1) : named.group(2).strip();
        if (name.isEmpty()) {
            throw new FlagLocation(flag, value, 0).refuse("a name should come before the equals sign.");
        }
        return new NamedExpression(name, ExpressionParser.parse(new FlagLocation(flag, value, named.end())));
    }
}
