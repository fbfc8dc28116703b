package io.mullion.cli;

import java.util.Random;

/** Seeded rows with all that a resume could lose: stragglers, gaps, missing and huge numbers, and ever wider keys. */
final class Events {
    static final String AGGREGATES = "--agg count --agg sum:v --agg min:v --agg max:v --agg first:note --agg last:note";

    private Events() {}

    static String csv(int rows, int keys, long seed) {
        return of(rows, keys, seed, false);
    }

    /** These rows have no note. */
    static String jsonLines(int rows, int keys, long seed) {
        return of(rows, keys, seed, true);
    }

    private static String of(int rows, int keys, long seed, boolean json) {
        var random = new Random(seed);
        var text = new StringBuilder(json ? "" : "t,k,v,note\n");
        for (int i = 0; i < rows; i++) {
            long time = 1_700_000_000L + i - random.nextInt(random.nextInt(20) == 0 ? 400 : 5);
            String key = "k" + random.nextInt(keys) + (i % 500 == 499 ? "é".repeat(i / 500 % 40) : "");
            String value = switch (random.nextInt(30)) {
                case 0 -> "null";
                case 1 -> "1234567890123456789012.5";
                default -> random.nextInt(200) - 50 + "." + random.nextInt(100);
            };
            String note = i % 7 == 0 ? "\"two\nlines, " + i + "\"" : i % 5 == 0 ? "" : "n" + i;
            text.append(
                    json
                            ? "{\"t\":" + time + ",\"k\":\"" + key + "\",\"v\":" + value + "}\n"
                            : time + "," + key + "," + value + "," + note + (i % 900 == 0 ? "\n,,,\n" : "\n"));
        }
        return text.toString();
    }
}
