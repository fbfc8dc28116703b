package io.mullion.cli.value;

/** The spellings of "no value": empty, NA, n/a, NaN and null, in any letter case. */
public final class Missing {
    private Missing() {}

    public static boolean matches(char[] text, int from, int to) {
        if (from == to) {
            return true;
        }
        if (to - from > 4 || (text[from] != 'n' && text[from] != 'N')) {
            return false;
        }
        var word = new String(text, from, to - from);
        return word.equalsIgnoreCase("NA")
                || word.equalsIgnoreCase("n/a")
                || word.equalsIgnoreCase("NaN")
                || word.equalsIgnoreCase("null");
    }
}
