package io.mullion.cli.input;

/** Finds a value inside the spaces around it, no-break spaces included. */
final class Spaces {
    private static final char NO_BREAK_SPACE = 0xA0;

    private Spaces() {}

    static int start(char[] text, int from, int to) {
        int start = from;
        while (start < to && isSpace(text[start])) {
            start++;
        }
        return start;
    }

    static int end(char[] text, int from, int to) {
        int end = to;
        while (end > from && isSpace(text[end - 1])) {
            end--;
        }
        return end;
    }

    private static boolean isSpace(char c) {
        return c == ' ' || c == '\t' || c == NO_BREAK_SPACE;
    }
}
