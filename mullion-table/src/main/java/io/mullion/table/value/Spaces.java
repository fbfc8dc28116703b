package io.mullion.table.value;

/** Finds a value inside the spaces around it, no-break spaces included. */
public final class Spaces {
    public static final char BYTE_ORDER_MARK = 0xFEFF;

    private static final char NO_BREAK_SPACE = 0xA0;

    private Spaces() {}

    public static int start(char[] text, int from, int to) {
        int start = from;
        while (start < to && isSpace(text[start])) {
            start++;
        }
        return start;
    }

    public static int end(char[] text, int from, int to) {
        int end = to;
        while (end > from && isSpace(text[end - 1])) {
            end--;
        }
        return end;
    }

    public static String trim(String text) {
        char[] chars = text.toCharArray();
        int from = start(chars, 0, chars.length);
        return text.substring(from, end(chars, from, chars.length));
    }

    public static String withoutByteOrderMark(String text) {
        return !text.isEmpty() && text.charAt(0) == BYTE_ORDER_MARK ? text.substring(1) : text;
    }

    private static boolean isSpace(char c) {
        return c == ' ' || c == '\t' || c == NO_BREAK_SPACE;
    }
}
