package io.mullion.examples.flink;

import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeSet;

/** Holds what the job has committed against brute force, which uses neither Mullion nor Flink. */
final class Results {
    private static final long SIZE = 60_000;
    private static final long SLIDE = 5_000;

    private Results() {}

    /** Returns the lines of the committed files. The sink hides the others behind a dot. */
    static List<String> committed(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (var files = Files.newDirectoryStream(folder, "[!.]*")) {
                for (Path file : files) {
                    lines.addAll(Files.readAllLines(file));
                }
            }
        }
        return lines;
    }

    static List<String> bruteForce(long sales) {
        Map<String, LongSummaryStatistics> windows = new HashMap<>();
        for (long number = 0; number < sales; number++) {
            Sale sale = Sale.numbered(number);
            for (long end = (sale.time() / SLIDE + 1) * SLIDE; end - SIZE <= sale.time(); end += SLIDE) {
                windows.computeIfAbsent(sale.shop() + "," + Instant.ofEpochMilli(end), k -> new LongSummaryStatistics())
                        .accept(sale.cents());
            }
        }
        List<String> lines = new ArrayList<>();
        windows.forEach((window, cents) -> lines.add(window + "," + cents.getCount() + "," + cents.getSum()));
        return lines;
    }

    /** Requires each expected line once, and no other. */
    static void assertExact(List<String> actual, List<String> expected) {
        var missing = new TreeSet<>(expected);
        var surplus = new ArrayList<String>();
        for (String line : actual) {
            if (!missing.remove(line)) {
                surplus.add(line);
            }
        }
        if (!missing.isEmpty() || !surplus.isEmpty()) {
            fail(
                    "Of %d results, %d are missing, such as %s, and %d are wrong or repeated, such as %s",
                    expected.size(),
                    missing.size(),
                    missing.stream().limit(3).toList(),
                    surplus.size(),
                    surplus.stream().sorted().limit(3).toList());
        }
    }
}
