package io.mullion.table.error;

import java.util.Collection;
import java.util.Locale;

/** Finds what a misspelled name may have meant. */
public final class Suggestions {
    private static final int LONGEST = 100;

    private Suggestions() {}

    /** Returns a question with the nearest name, after a space, or nothing if none is near. */
    public static String didYouMean(String typed, Collection<String> names) {
        String nearest = null;
        int least = 2 + typed.length() / 4;
        for (String name : names) {
            int edits = Math.max(typed.length(), name.length()) > LONGEST || name.equals(typed)
                    ? least
                    : edits(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
            if (edits < least && edits < typed.length()) {
                least = edits;
                nearest = name;
            }
        }
        return nearest == null ? "" : " Did you mean " + Text.quote(nearest) + "?";
    }

    /** How many characters must be added, removed, replaced or swapped with their neighbour. */
    private static int edits(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replaced = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replaced, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
