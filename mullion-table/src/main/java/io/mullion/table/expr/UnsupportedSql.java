package io.mullion.table.expr;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What to write in place of the parts of SQL that expressions lack. */
final class UnsupportedSql {
    static final String DAY = "Write date_trunc('day', t) for the start of a time's day.";
    private static final String PART = "Each part of a time has a function, as in hour(t) or dayname(t).";
    private static final String DIFFERENCE = "One time minus another gives seconds.";
    private static final String PERCENTILE = "Write a percentile like p95(x), or median(x).";
    private static final String CLOCK = "An expression cannot read the clock. Write a time like '2024-03-04 09:00'.";

    private static final Map<String, String> FUNCTIONS = Map.ofEntries(
            Map.entry("date", DAY),
            Map.entry("extract", PART),
            Map.entry("date_part", PART),
            Map.entry("strftime", PART + " " + DAY),
            Map.entry("date_diff", DIFFERENCE),
            Map.entry("datediff", DIFFERENCE),
            Map.entry("now", CLOCK),
            Map.entry("today", CLOCK),
            Map.entry("quantile", PERCENTILE),
            Map.entry("quantile_cont", PERCENTILE),
            Map.entry("percentile", PERCENTILE),
            Map.entry("percentile_cont", PERCENTILE),
            Map.entry("count_if", "A condition counts as 1 or 0, as in sum(x > 0)."),
            Map.entry("log", "Write ln(x) or log10(x)."),
            Map.entry("try_cast", "Use cast, and add --bad-rows FILE for the rows that it fails on."));

    private static final Map<String, String> WORDS = Map.of(
            "as", "Put the name first, as in total=sum(x).",
            "filter", "To aggregate only some rows, write sum(case when ... then x end).",
            "over", "The flags --key and --window say which rows an aggregate takes.",
            "interval", "Add or subtract seconds, as in t + 5 * 60.",
            "escape", "To match % or _ itself, use contains or regexp_matches.");

    private UnsupportedSql() {}

    /** Returns the advice for a function that expressions lack, or null. The name is in lower case. */
    static @Nullable String insteadOfFunction(String name) {
        return FUNCTIONS.get(name);
    }

    /** Returns the advice for a keyword that expressions lack, or null for any other token. */
    static @Nullable String insteadOfWord(Token token) {
        return token.kind() == Token.Kind.WORD ? WORDS.get(token.text().toLowerCase(Locale.ROOT)) : null;
    }
}
