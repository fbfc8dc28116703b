package io.mullion.table.value;

/** What a log's reader puts after a time that has no year, as in {@code Jan 5 10:00:00 (2024)}. */
public final class YearMark {
    static final int LENGTH = " (2024)".length();

    private YearMark() {}

    public static String of(int year) {
        return " (" + year + ")";
    }

    /** Returns the year at the end of a text, or {@link TimeFormat#NO_YEAR}. */
    static int in(char[] text, int from, int to) {
        if (to - from <= LENGTH || text[to - 1] != ')' || text[to - LENGTH] != ' ' || text[to - LENGTH + 1] != '(') {
            return TimeFormat.NO_YEAR;
        }
        int year = 0;
        for (int at = to - LENGTH + 2; at < to - 1; at++) {
            if (text[at] < '0' || text[at] > '9') {
                return TimeFormat.NO_YEAR;
            }
            year = year * 10 + text[at] - '0';
        }
        return year;
    }
}
