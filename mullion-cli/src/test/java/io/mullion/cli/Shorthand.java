package io.mullion.cli;

import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;

/** Short rows and results. {@code a@3=5} is key a at second 3 with value 5; {@code a 0-10 5} is a result. */
final class Shorthand {
    static final String COLUMNS = "--time t --time-format epoch-s --key k";

    private static final Pattern TIME = Pattern.compile("[0-9]{4}-[-0-9]{5}T[:0-9]{8}Z");

    private Shorthand() {}

    /** Lines under the header {@code k,t,v}. A row without a value has 1. */
    static String lines(String rows) {
        return rows.replaceAll("(@-?[0-9]+)( |$)", "$1=1$2").replace(' ', '\n').replaceAll("[@=]", ",") + "\n";
    }

    static Outcome run(String rows, String flags) {
        return Outcome.piping("k,t,v\n" + lines(rows), COLUMNS + " " + flags);
    }

    static List<String> results(List<String> lines) {
        return lines.stream()
                .map(line -> TIME.matcher(line.replaceFirst("Z,", "Z-"))
                        .replaceAll(time ->
                                Long.toString(Instant.parse(time.group()).getEpochSecond()))
                        .replace(',', ' '))
                .toList();
    }
}
