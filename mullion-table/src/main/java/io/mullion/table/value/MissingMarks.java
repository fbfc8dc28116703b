package io.mullion.table.value;

import java.util.List;

/** The marks that stand for "no value". An empty cell always does. */
public final class MissingMarks {
    /** In a column of texts. */
    public static final MissingMarks WORDS = new MissingMarks(List.of("NA", "n/a", "NaN", "null"), true);

    /** In a column of numbers, where spreadsheets' and databases' marks can mean nothing else. */
    public static final MissingMarks WORDS_AND_SIGNS =
            new MissingMarks(List.of("NA", "n/a", "NaN", "null", "#N/A", "\\N", "-", "--"), true);

    private final String[] marks;
    private final boolean anyCase;
    private final int longest;

    /** A bit for the low six bits of each character that starts a mark, which tells most values from marks at once. */
    private final long initials;

    private MissingMarks(List<String> marks, boolean anyCase) {
        this.marks = marks.stream().filter(mark -> !mark.isEmpty()).toArray(String[]::new);
        this.anyCase = anyCase;
        int length = 0;
        long bits = 0;
        for (String mark : this.marks) {
            length = Math.max(length, mark.length());
            char first = mark.charAt(0);
            bits |= 1L << first | 1L << Character.toLowerCase(first) | 1L << Character.toUpperCase(first);
        }
        this.longest = length;
        this.initials = bits;
    }

    /** Only these very texts. */
    public static MissingMarks only(List<String> marks) {
        return new MissingMarks(marks, false);
    }

    public boolean matches(char[] text, int from, int to) {
        return from == to || (to - from <= longest && (initials >>> text[from] & 1) != 0 && isMark(text, from, to));
    }

    public boolean matches(String text) {
        return text.isEmpty()
                || (text.length() <= longest
                        && (initials >>> text.charAt(0) & 1) != 0
                        && isMark(text.toCharArray(), 0, text.length()));
    }

    private boolean isMark(char[] text, int from, int to) {
        for (String mark : marks) {
            int same = 0;
            while (mark.length() == to - from && same < mark.length() && isSame(mark.charAt(same), text[from + same])) {
                same++;
            }
            if (same == mark.length()) {
                return true;
            }
        }
        return false;
    }

    private boolean isSame(char one, char other) {
        return one == other || (anyCase && Character.toLowerCase(one) == Character.toLowerCase(other));
    }
}
