package io.mullion.table.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.row.Columns;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.TimeFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scanners against FastCSV and Jackson. */
class PlainRowsTest {
    /** Empty files, which only make the reader take their names for files and not for pipes. */
    private final List<String> files = new ArrayList<>();

    PlainRowsTest(@TempDir Path folder) throws IOException {
        for (String name : List.of("a", "b", "c")) {
            files.add(Files.createFile(folder.resolve(name)).toString());
        }
    }

    @Test
    void rowsMessagesAndCountsAreThoseOfTheGeneralParsers() {
        long plain = 0;
        int inputs = Integer.getInteger("inputs", 600);
        for (int seed = 0; seed < inputs; seed++) {
            // Seeds that are neighbours start with alike numbers.
            var random = new Random(new Random(seed).nextLong());
            List<String> names = seed % 4 == 0 ? List.of("-") : files.subList(0, seed % 4 == 1 ? 3 : 1);
            var input = new RandomInput(random, names, seed % 10 == 0 ? 8000 : 1200, false);
            plain += assertAlike(seed, input, seed % 4 == 0 ? 3000 + seed : Integer.MAX_VALUE);
        }
        assertThat(plain).as("rows that took the fast path").isGreaterThan(400L * inputs);
    }

    /** A dictionary takes at most 16 MB, and these keys would take more. */
    @Test
    void keysStayRightWhenTheDictionaryStartsAfresh() {
        int rows = 6000;
        long plain = 0;
        for (int seed = 0; seed < 6; seed += 3) {
            var input = new RandomInput(new Random(seed), files.subList(0, 1), rows, true);
            plain += assertAlike(seed, input, Integer.MAX_VALUE);
        }
        assertThat(plain).isGreaterThan(rows);
    }

    @Test
    void aDoubtfulPointStopsTheRunAtTheSameRowThoughTheNextFileStartsWithoutNumbers() {
        var columns = new Columns(List.of(), List.of("k"), List.of("v"), List.of(), Map.of());
        var dialect = new Dialect(null, UTF_8, null, null, List.of(), null, List.of(), 0, null, false, true);
        var spec = new InputSpec(
                List.of("a", "b"),
                columns,
                TimeFormat.AUTO,
                ZoneOffset.UTC,
                dialect,
                List.of(),
                false,
                null,
                RulesVersion.V2,
                null);
        Map<String, byte[]> bytes = Map.of(
                "a", "k;v\nx;1.234\n".getBytes(UTF_8),
                "b", ("k;v\n" + "x;\n".repeat(5000) + "x;1\n").getBytes(UTF_8));
        Twins.assertAlike(spec, bytes, 2, Integer.MAX_VALUE);
        assertThat(Twins.read(spec, bytes, 2, Integer.MAX_VALUE).events())
                .last()
                .asString()
                .contains("a, line 2", "--locale");
    }

    private static long assertAlike(int seed, RandomInput input, int piece) {
        try {
            return Twins.assertAlike(input.spec, input.files, 1 + seed % 3, piece);
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("seed " + seed + ": " + e, e);
        }
    }
}
