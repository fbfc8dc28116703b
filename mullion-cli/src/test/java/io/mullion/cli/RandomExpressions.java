package io.mullion.cli;

import java.util.Random;
import java.util.function.IntFunction;

/**
 * Seeded expressions that DuckDB reads too, over the columns of {@link ExpressionOracleTest}. They have only the brackets
 * that SQL's precedence needs. Each result is exact in DuckDB, but for those of {@link #rounded}.
 */
final class RandomExpressions {
    private static final int OR = 1;
    private static final int AND = 2;
    private static final int NOT = 3;
    private static final int IS = 4;
    private static final int COMPARISON = 5;
    private static final int LIKE = 6;
    private static final int JOIN = 7;
    private static final int SUM = 8;
    private static final int PRODUCT = 9;
    private static final int ATOM = 10;

    private final Random random;

    /** @param level how tightly it binds */
    record Part(String sql, int level) {
        String at(int least) {
            return level >= least ? sql : "(" + sql + ")";
        }

        @Override
        public String toString() {
            return sql;
        }
    }

    RandomExpressions(Random random) {
        this.random = random;
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static Part atom(String format, Object... parts) {
        return new Part(format.formatted(parts), ATOM);
    }

    private static Part binary(Part left, String sign, Part right, int level) {
        return new Part(left.at(level) + " " + sign + " " + right.at(level + 1), level);
    }

    private String small() {
        return Integer.toString(random.nextInt(9) - 3);
    }

    /** Division and the like, at the top alone, since DuckDB has doubles there. */
    Part rounded() {
        Part x = number(2);
        return switch (random.nextInt(8)) {
            case 0 -> atom("sqrt(abs(%s))", x);
            case 1 -> atom("%s(abs(%s) + 1)", pick("ln", "log10"), x);
            case 2 -> atom("exp(least(greatest(%s, -9), 9))", x);
            case 3 -> atom("pow(abs(%s) + 1, %s)", x, pick("2", "0.5", "-1", "0", "3"));
            default -> binary(x, "/", number(2), PRODUCT);
        };
    }

    Part number(int depth) {
        if (depth == 0) {
            return atom(pick("a", "b", "\"unit price\"", "i", "j", "0", "2", "1.5", ".25", "100"));
        }
        int d = depth - 1;
        return switch (random.nextInt(14)) {
            case 0, 1, 2 -> binary(number(d), pick("+", "-"), number(d), SUM);
            case 3, 4 -> binary(number(d), "*", number(0), PRODUCT);
            case 5 -> binary(number(d), "%", number(0), PRODUCT);
            case 6 -> atom("- %s", number(d).at(ATOM));
            case 7 ->
                atom(
                        "%s(%s * 1.0)",
                        pick("abs", "sign", "floor", "ceil", "round", "trunc"),
                        number(d).at(PRODUCT));
            // DuckDB rounds even a missing value to 0 if its type has no digit in that place.
            case 8 -> atom("round(%s * 10.1, %s)", number(d).at(PRODUCT), pick("0", "1", "2", "-1"));
            case 9 -> atom("%s(%s, %s)", pick("least", "greatest"), number(d), number(d));
            case 10 -> choice(this::number, d);
            case 11 -> atom("case %s when 1 then %s when 2 then %s end", whole(d), number(d), number(0));
            default -> whole(d);
        };
    }

    private Part whole(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(7)) {
            case 1 -> atom("length(%s)", text(depth - 1));
            case 2 -> atom("strpos(%s, %s)", text(depth - 1), text(0));
            case 3, 4 ->
                atom(
                        "%s(%s)",
                        pick("year quarter month week day dayofyear dayofweek isodow hour minute second".split(" ")),
                        time(depth - 1));
            case 5 -> atom("cast((%s)::boolean as integer)", condition(depth - 1));
            default -> atom(pick("i", "j", "3"));
        };
    }

    private Part choice(IntFunction<Part> value, int d) {
        return switch (random.nextInt(6)) {
            case 0 -> atom("coalesce(%s, null, %s)", value.apply(d), value.apply(d));
            case 1 -> atom("nullif(%s, %s)", value.apply(d), value.apply(0));
            case 2 -> atom("if(%s, %s, %s)", condition(d), value.apply(d), value.apply(d));
            case 3 -> atom("CASE WHEN %s THEN %s END", condition(d), value.apply(d));
            case 4 -> atom("ifnull(%s, %s)", value.apply(d), value.apply(0));
            default ->
                atom(
                        "case when %s then %s when %s then %s else %s end",
                        condition(d), value.apply(d), condition(0), value.apply(0), value.apply(d));
        };
    }

    Part time(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 1, 2 ->
                atom(
                        "date_trunc('%s', %s)",
                        pick("second minute hour day week month quarter year".split(" ")), time(depth - 1));
            case 3 -> atom("%s(%s, cast(seen as timestamptz))", pick("least", "greatest"), time(depth - 1));
            default -> atom(pick("ts", "ts", "seen::timestamptz"));
        };
    }

    private String literal() {
        return pick("'a'", "'/'", "''", "'b'", "'é'", "'it''s'", "'a/'", "' '", "'Ab'");
    }

    Part text(int depth) {
        if (depth == 0) {
            return atom(random.nextInt(4) == 0 ? literal() : pick("s", "t"));
        }
        int d = depth - 1;
        return switch (random.nextInt(15)) {
            case 0 -> binary(text(d), "||", random.nextInt(4) == 0 ? whole(d) : text(d), JOIN);
            case 1 -> atom("%s(%s)", pick("lower", "upper", "trim", "ltrim", "rtrim"), text(d));
            case 2 -> atom("%s(%s, %s)", pick("trim", "ltrim", "rtrim"), text(d), literal());
            case 3 -> atom("%s(%s, %s)", pick("left", "right"), text(d), small());
            case 4 -> atom("substr(%s, %s%s)", text(d), random.nextInt(6), pick("", ", " + random.nextInt(5), ", -1"));
            case 5 ->
                atom("substr(%s || 'xyz', -%d%s)", text(d).at(JOIN), 1 + random.nextInt(3), pick("", ", 2", ", -1"));
            case 6 -> atom("replace(%s, %s, %s)", text(d), literal(), text(0));
            case 7, 8 -> atom("split_part(%s, %s, %s)", text(d), literal(), small());
            case 9 ->
                atom("regexp_extract(%s, %s)", text(d), pick("'[a-z]+'", "'/([^/]*)', 1", "'(a)|(b)', 2", "'\\d+$'"));
            case 10 ->
                atom(
                        "regexp_replace(%s, %s%s)",
                        text(d), pick("'(a)(.)', '\\2\\1'", "'b*', '-'", "'/', '$\\\\'"), pick("", ", 'g'"));
            case 11 -> atom("concat(%s, %s)", text(d), text(d));
            case 12 -> atom("lpad(%s, %s, '01')", text(d), random.nextInt(9));
            case 13 -> atom("%s(%s)", pick("dayname", "monthname"), time(d));
            default -> choice(this::text, d);
        };
    }

    Part condition(int depth) {
        int d = Math.max(0, depth - 1);
        String relation = pick("=", "!=", "<>", "<", "<=", ">", ">=", "==");
        String not = pick("", "", "not ");
        return switch (random.nextInt(depth == 0 ? 10 : 17)) {
            case 0, 1 -> comparison(number(d), relation, number(d));
            // Two bare columns would be ordered as numbers.
            case 2 -> comparison(text(d), relation, atom("lower(%s)", text(d)));
            case 3 -> comparison(time(d), relation, random.nextBoolean() ? time(0) : atom("'2024-10-27 01:30:00'"));
            case 4 -> new Part((random.nextBoolean() ? number(d) : text(d)).at(IS) + " is " + not + "null", IS);
            case 5 ->
                new Part(
                        number(d).at(JOIN) + " " + not + "between " + number(0) + " and "
                                + number(d).at(JOIN),
                        LIKE);
            case 6 ->
                new Part(number(d).at(JOIN) + " " + not + "in (1, " + number(0) + pick(")", ", null)", ", 2.5)"), LIKE);
            case 7 ->
                new Part(
                        text(d).at(JOIN) + " " + not + pick("like ", "ilike ")
                                + pick("'a%'", "'%/%/%'", "'_'", "'%_b_%'", "'%'", "t", "'%B'", "'_é%'"),
                        LIKE);
            case 8 ->
                atom("%s(%s, %s)", pick("contains", "starts_with", "ends_with"), atom("lower(%s)", text(d)), text(0));
            case 9 -> random.nextBoolean() ? atom("regexp_matches(%s, '^a|\\d')", text(d)) : atom(pick("ok", "true"));
            case 10, 11 -> binary(condition(d), "and", condition(d), AND);
            case 12, 13 -> binary(condition(d), "OR", condition(d), OR);
            case 15 -> new Part(condition(d).at(IS) + " is " + not + pick("true", "false"), IS);
            case 14 -> new Part("not " + condition(d).at(NOT), NOT);
            default -> new Part(text(d).at(JOIN) + " " + not + "in ('a', s, 'Ab')", LIKE);
        };
    }

    private static Part comparison(Part left, String relation, Part right) {
        return new Part(left.at(LIKE) + " " + relation + " " + right.at(LIKE), COMPARISON);
    }
}
