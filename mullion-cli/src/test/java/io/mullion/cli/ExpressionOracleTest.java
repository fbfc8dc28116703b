package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds expressions against DuckDB's, on seeded random rows. {@code -Dseeds} runs more of them. */
class ExpressionOracleTest {
    private static final int ROWS = 60;
    private static final String ZONE = "Europe/Paris";
    private static final String[] NUMBERS = {"", "0", "1", "1.0", "-1.50", "2.5", "0.25", "99.99", "-7", "15", "2"};
    private static final String[] WHOLE = {"", "0", "1", "2", "-3", "7", "45"};
    private static final String[] TEXTS = {
        "", "a", "Ab", "/a/b/c", "a/", "é😀b/x", "it's 12", "b b", "%b%", "aé/ab", "_"
    };
    /** None is in the first of two repeated hours, whose start DuckDB puts into the second. */
    private static final String[] TIMES = {
        "2024-10-27T01:30:00Z",
        "2024-10-26T23:30:00Z",
        "2023-12-31T23:59:59.5Z",
        "2021-01-03T10:00:07.123456Z",
        "2024-03-31T01:00:00Z",
        "1969-12-31T22:10:01.25Z"
    };

    @TempDir
    Path folder;

    private Path write(Random random) throws IOException {
        var csv = new StringBuilder("id,ts,seen,a,b,unit price,i,j,s,t,ok\n");
        for (int row = 0; row < ROWS; row++) {
            csv.append(100 + row);
            for (String[] values :
                    List.of(TIMES, TIMES, NUMBERS, NUMBERS, NUMBERS, WHOLE, WHOLE, TEXTS, TEXTS, new String[] {
                        "", "true", "False"
                    })) {
                csv.append(',').append(values[random.nextInt(values.length)]);
            }
            csv.append('\n');
        }
        return Files.writeString(folder.resolve("in.csv"), csv);
    }

    private static DuckDb load(Path file) throws SQLException {
        return new DuckDb(
                "SET TimeZone = '" + ZONE + "'; SET ieee_floating_point_ops = false",
                "CREATE TABLE rows AS FROM read_csv('" + file
                        + "', header = true, quote = '\"', delim = ',', types = ['INT', 'TIMESTAMPTZ',"
                        + " 'TIMESTAMPTZ', 'DECIMAL(4,2)', 'DECIMAL(4,2)', 'DECIMAL(4,2)', 'INT', 'INT', 'VARCHAR', 'VARCHAR', 'BOOLEAN'])");
    }

    private static Outcome run(Path file, String flags, List<Object> more) {
        List<Object> words = new ArrayList<>(List.of(file, "--let", "numbers=a+b+\"unit price\"+i+j"));
        words.addAll(more);
        return Outcome.running("--time ts --zone " + ZONE + " --window global --raw-text " + flags, words.toArray());
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachRowsValues(int seed) throws Exception {
        var random = new Random(seed * 7919L);
        var expressions = new RandomExpressions(random);
        Path file = write(random);
        List<String> all = new ArrayList<>();
        for (int i = 0; i < 25; i++) {
            all.add("0 + (" + expressions.number(3) + ")");
            all.add("'<' || (" + expressions.text(3) + ")");
            all.add("not (" + expressions.condition(3) + ")");
            all.add((i % 2 == 0 ? expressions.rounded() : expressions.time(2)).sql());
        }
        List<Object> flags = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            // A condition would count as 1 or 0 in an aggregate.
            flags.addAll(List.of(
                    "--let",
                    "v" + i + "=" + all.get(i),
                    "--agg",
                    "r" + i + "=first(v" + i + (i % 4 == 2 ? "::text)" : ")")));
        }

        List<String> lines = run(file, "--key id", flags).rows();

        List<CsvRecord> actual = CsvReader.builder().ofCsvRecord(String.join("\n", lines)).stream()
                .toList();
        assertThat(actual).hasSize(ROWS);
        try (DuckDb duck = load(file)) {
            List<List<Object>> expected = duck.rows("SELECT " + String.join(", ", all) + " FROM rows ORDER BY id");
            for (int row = 0; row < ROWS; row++) {
                String cells = Files.readAllLines(file).get(row + 1);
                for (int i = 0; i < all.size(); i++) {
                    DuckDb.assertSame(
                            expected.get(row).get(i), actual.get(row).getField(i + 1), all.get(i) + " of " + cells);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aggregatesWithFilterAndHaving(int seed) throws Exception {
        var random = new Random(seed * 104_729L + 1);
        var expressions = new RandomExpressions(random);
        Path file = write(random);
        String filter = "id % 2 = 0 or " + expressions.condition(2);
        String x = expressions.number(2).sql();
        String y = expressions.number(2).sql();
        String text = expressions.text(2).sql();
        String test = expressions.condition(2).sql();
        List<String> outputs = List.of(
                "sum(%s) / count(*)".formatted(x),
                "max(%s) - min(%s)".formatted(x, y),
                "count(%s) + 100 * count(distinct %s)".formatted(y, text),
                "avg((%s)::boolean::int)".formatted(test),
                "median((%s)::double)".formatted(x),
                "round(stddev(%s), 6)".formatted(y),
                "arg_max('<' || (%s), (%s) + id / 1000000000)".formatted(text, x),
                "arg_min(%s, id)".formatted(y),
                "max(ts)",
                "case when sum(%s) > 0 then 'up' else part || '!' end".formatted(x));
        List<Object> flags = new ArrayList<>(List.of("--let", "part=id % 5", "--filter", filter));
        outputs.forEach(output -> flags.addAll(List.of("--agg", output)));
        flags.addAll(List.of("--having", "part = 0 or count(*) > 8 or max(a) < 15"));

        try (DuckDb duck = load(file)) {
            duck.assertGives(
                    "SELECT id % 5 AS part, " + String.join(", ", outputs) + " FROM rows WHERE " + filter
                            + " GROUP BY part HAVING part = 0 or count(*) > 8 or max(a) < 15 ORDER BY part",
                    run(file, "--key part", flags));
        }
    }
}
