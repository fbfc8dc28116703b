package io.mullion.table.source;

import static io.mullion.table.source.AmongGoodRows.FILTER;
import static io.mullion.table.source.AmongGoodRows.JSON;
import static io.mullion.table.source.AmongGoodRows.MORE_COLUMNS;
import static io.mullion.table.source.AmongGoodRows.NO_TIME;
import static io.mullion.table.source.AmongGoodRows.ORIGINALS;
import static io.mullion.table.source.AmongGoodRows.PADDED_HEADER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mullion.table.row.Columns;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RowProgram;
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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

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
        int inputs = Integer.getInteger("inputs", 400);
        for (int seed = 0; seed < inputs; seed++) {
            // Seeds that are neighbours start with alike numbers.
            var random = new Random(new Random(seed).nextLong());
            List<String> names = seed % 4 == 0 ? List.of("-") : files.subList(0, seed % 4 == 1 ? 3 : 1);
            var input = new RandomInput(random, names, seed % 10 == 0 ? 8000 : 1200, false);
            plain += assertAlike(seed, input, seed % 4 == 0 ? 3000 + seed : Integer.MAX_VALUE);
        }
        assertThat(plain).as("rows that took the fast path").isGreaterThan(400L * inputs);
    }

    @Test
    void soAreThoseOfExpressions() {
        long plain = 0;
        int inputs = Integer.getInteger("inputs", 120);
        for (int seed = 0; seed < inputs; seed++) {
            var random = new Random(new Random(-seed).nextLong());
            var input = new RandomInput(random, files.subList(0, 1 + seed % 2), 1200, false);
            InputSpec spec = Programs.random(input.spec, random, "v", input.json ? "a.w" : "w", "k");
            plain += Twins.assertAlike(spec, input.files, 1 + seed % 3, Integer.MAX_VALUE);
        }
        assertThat(plain).as("rows that took the fast path").isGreaterThan(100L * inputs);
    }

    static Stream<Arguments> flags() {
        return Stream.of(
                arguments(',', ORIGINALS),
                arguments(',', NO_TIME | MORE_COLUMNS | PADDED_HEADER),
                arguments(';', 0),
                arguments('\t', MORE_COLUMNS | FILTER),
                arguments(JSON, MORE_COLUMNS | ORIGINALS));
    }

    /** Chance alone would seldom bring one value into one column under the flags that show it. */
    @ParameterizedTest
    @MethodSource("flags")
    void eachOddValueInEachColumnIsReadAlike(char delimiter, int flags) {
        List<String> values = new ArrayList<>(delimiter == JSON ? List.of(OddValues.JSON) : List.of());
        Stream.of(OddValues.CELLS).forEach(cell -> values.add(delimiter == JSON ? '"' + cell + '"' : cell));
        List<String> lines = new ArrayList<>();
        for (String value : values) {
            for (int column = 0; column < 5; column++) {
                String[] cells = AmongGoodRows.goodCells(delimiter);
                cells[column] = value;
                lines.add(AmongGoodRows.row(delimiter, cells));
            }
        }
        // The parts of this key, if joined, are those of the good rows.
        lines.add("2024-03-31T10:30:00Z,2a,n,15,".replace(',', delimiter));
        for (String line : lines) {
            assertThatCode(() -> AmongGoodRows.assertAlike(delimiter, flags, line.getBytes(UTF_8)))
                    .as(line)
                    .doesNotThrowAnyException();
        }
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
        var dialect = new Dialect(
                null, UTF_8, null, null, List.of(), null, List.of(), 0, null, false, true, Dialect.Log.NONE);
        var spec = new InputSpec(
                List.of("a", "b"),
                columns,
                TimeFormat.of(null),
                ZoneOffset.UTC,
                dialect,
                List.of(),
                RowProgram.NONE,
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
