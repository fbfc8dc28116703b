package io.mullion.table.error;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.StringJoiner;

/** Shows a user's text so that it cannot drive a terminal or swamp a message. */
public final class Text {
    private static final int LONGEST_QUOTE = 200;
    private static final int LONGEST_LIST = 100;

    private Text() {}

    /** Replaces control characters, and those that reorder a line, with backslash escapes. */
    public static String escape(String text) {
        var shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (drivesTerminal(c)) {
                        shown.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
                    } else {
                        shown.append(c);
                    }
                }
            }
        }
        return shown.toString();
    }

    private static boolean drivesTerminal(char c) {
        return Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    }

    /** The text in quotes, escaped, and cut short if it is long. */
    public static String quote(String text) {
        return '"' + escape(text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + '"';
    }

    /** The texts quoted, with commas between them. */
    public static String list(Collection<String> texts) {
        var list = new StringJoiner(", ");
        texts.stream().limit(LONGEST_LIST).forEach(text -> list.add(quote(text)));
        return texts.size() > LONGEST_LIST ? list + " and more" : list.toString();
    }

    /** A count with its noun, as in "1 row" and "12,000 rows". */
    public static String count(long n, String noun) {
        return number(n) + " " + noun + (n == 1 ? "" : "s");
    }

    /** A count with commas, as in "12,000". */
    public static String number(long n) {
        var digits = new StringBuilder(Long.toString(n));
        for (int i = digits.length() - 3; i > 0; i -= 3) {
            digits.insert(i, ',');
        }
        return digits.toString();
    }

    /** Why a file operation failed, in words; some exceptions carry only the path. */
    public static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        return String.valueOf(e instanceof FileSystemException failed ? failed.getReason() : e.getMessage());
    }
}
