package io.mullion.cli;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded slips of the pen in well-formed texts. */
public final class Mutations {
    private static final String CHARACTERS =
            "0123456789000999+-.,:;/ eETZzdhmsMyHp'\"<>=![]{}\\\t\r\n\0\u00A0\u2212\u0663é\uD83D\uFEFF";
    private static final List<String> WORDS =
            List.of("e400", "e-400", "e2147483648", "2147483647", "9223372036854775808", "9".repeat(401), "null");

    private Mutations() {}

    public static List<String> of(int count, String... samples) {
        var random = new Random(List.of(samples).hashCode());
        return Stream.generate(() -> mutate(samples, random)).limit(count).toList();
    }

    private static String mutate(String[] samples, Random random) {
        var text = new StringBuilder(samples[random.nextInt(samples.length)]);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int from = random.nextInt(text.length() + 1);
            int to = Math.min(text.length(), from + random.nextInt(random.nextInt(8) == 0 ? 30 : 2));
            String other = samples[random.nextInt(samples.length)];
            text.replace(
                    from,
                    to,
                    switch (random.nextInt(10)) {
                        case 0, 1 -> "";
                        case 2 -> WORDS.get(random.nextInt(WORDS.size()));
                        case 3 -> other.substring(random.nextInt(other.length()));
                        default -> String.valueOf(CHARACTERS.charAt(random.nextInt(CHARACTERS.length())));
                    });
        }
        return text.toString();
    }
}
