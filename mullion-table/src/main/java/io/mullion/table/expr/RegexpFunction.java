package io.mullion.table.expr;

import static io.mullion.table.expr.DataType.CONDITION;
import static io.mullion.table.expr.DataType.NUMBER;
import static io.mullion.table.expr.DataType.TEXT;

import io.mullion.table.error.BadValueException;
import io.mullion.table.error.Text;
import io.mullion.table.value.BoundedMatcher;
import io.mullion.table.value.NamedPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The functions that look for a regular expression anywhere in a text. Only that text may differ from row to row. */
enum RegexpFunction implements ScalarFunction {
    REGEXP_MATCHES(CONDITION, 2, TEXT, TEXT),
    REGEXP_EXTRACT(TEXT, 2, TEXT, TEXT, NUMBER),
    REGEXP_REPLACE(TEXT, 3, TEXT, TEXT, TEXT, TEXT);

    /** In a replacement: a group, an escaped backslash, or what else lies between them. */
    private static final Pattern PIECE = Pattern.compile("(?s)\\\\.?|[^\\\\]+");

    @SuppressWarnings("ImmutableEnumChecker") // Its list is one of List.of.
    private final Signature signature;

    RegexpFunction(DataType result, int least, DataType... parameters) {
        this.signature = new Signature(result, least, parameters);
    }

    @Override
    public Signature signature() {
        return signature;
    }

    @Override
    public Body bind(List<Term> arguments) {
        NamedPattern pattern = compile(arguments.get(1));
        int groups = pattern.pattern().matcher("").groupCount();
        BiFunction<String, Matcher, Object> work = switch (this) {
            case REGEXP_MATCHES -> (text, matcher) -> matcher.find();
            case REGEXP_EXTRACT -> {
                int group = arguments.size() > 2 ? group(arguments.get(2).constantText(), groups, arguments.get(2)) : 0;
                yield (text, matcher) -> matcher.find() ? Objects.requireNonNullElse(matcher.group(group), "") : "";
            }
            case REGEXP_REPLACE -> {
                List<Object> pieces = pieces(arguments.get(2), groups);
                boolean all = arguments.size() > 3 && isGlobal(arguments.get(3));
                yield (text, matcher) -> replace(text, matcher, pieces, all);
            }
        };
        // Workers share the expression, and a matcher is not thread-safe.
        ThreadLocal<BoundedMatcher> matchers = ThreadLocal.withInitial(() -> new BoundedMatcher(pattern));
        return a -> matchers.get()
                .apply(a.text(0).toCharArray(), a.text(0).length(), matcher -> work.apply(a.text(0), matcher));
    }

    /** As in DuckDB, a point stands for no line break. */
    private static NamedPattern compile(Term pattern) {
        try {
            return new NamedPattern("(?-s)" + pattern.constantText());
        } catch (BadValueException e) {
            throw pattern.location().refuse("this " + e.getMessage() + ".");
        }
    }

    private static int group(String number, int groups, Term source) {
        if (!number.matches("[0-9]{1,4}") || Integer.parseInt(number) > groups) {
            throw source.location()
                    .refuse("the pattern has " + Text.count(groups, "group") + " in brackets, so there is no group "
                            + Text.quote(number) + ". Group 0 is the whole match.");
        }
        return Integer.parseInt(number);
    }

    private static boolean isGlobal(Term options) {
        if (!options.constantText().equals("g")) {
            throw options.location()
                    .refuse("the only option is 'g', to replace every match. To ignore case, start the"
                            + " pattern with (?i).");
        }
        return true;
    }

    /** Each is a text, or the number of a group. */
    private static List<Object> pieces(Term replacement, int groups) {
        List<Object> pieces = new ArrayList<>();
        for (Matcher piece = PIECE.matcher(replacement.constantText()); piece.find(); ) {
            String text = piece.group();
            if (text.equals("\\\\")) {
                pieces.add("\\");
            } else {
                pieces.add(text.startsWith("\\") ? (Object) group(text.substring(1), groups, replacement) : text);
            }
        }
        return pieces;
    }

    private static String replace(String text, Matcher matcher, List<Object> pieces, boolean all) {
        var result = new StringBuilder();
        int end = -1;
        while ((all || end < 0) && matcher.find()) {
            // An empty match is none just after another, or between the halves of a character.
            boolean splits = matcher.start() < text.length() && Character.isLowSurrogate(text.charAt(matcher.start()));
            if (matcher.end() != end && !splits) {
                result.append(text, Math.max(0, end), matcher.start());
                for (Object piece : pieces) {
                    result.append(
                            piece instanceof Integer group
                                    ? Objects.requireNonNullElse(matcher.group(group), "")
                                    : piece);
                    FunctionCall.checkLength(result.length());
                }
                end = matcher.end();
            }
        }
        return result.append(text, Math.max(0, end), text.length()).toString();
    }
}
