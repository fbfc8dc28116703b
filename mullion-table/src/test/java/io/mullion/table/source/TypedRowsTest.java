package io.mullion.table.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.parquet.DuckDbOracle;
import io.mullion.table.row.Columns;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.Dialect;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RowProgram;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.TimeFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the conversion of whole columns against the general path, which reads each cell from its text. */
class TypedRowsTest {
    private static final int ROWS = 9000;
    private static final List<String> TIMES =
            List.of("local", "zoned", "nanos", "day", "epoch", "seconds", "spelled", "holed", "day clock");
    private static final List<String> NUMBERS =
            List.of("epoch", "money", "wide", "fine", "huge", "short", "double", "float", "small", "digits", "odd");
    private static final List<String> TEXTS =
            List.of("dense", "name", "unique", "small", "flag", "day", "short", "zoned");
    private static final List<Condition> CONDITIONS = List.of(
            new Condition("name", "!=", "b"),
            new Condition("money", ">", "1.5"),
            new Condition("flag", "=", "true"),
            new Condition("double", "<", "0"),
            new Condition("day", ">=", "2024-10-28"),
            new Condition("epoch", "<", "1730000900000"),
            new Condition("name", "=", "none"),
            new Condition("odd", ">", "1"));

    private static byte[] file;

    /** The local times cross the end of summer time in Paris. Only one row in the middle is bad, in two columns. */
    @BeforeAll
    static void write(@TempDir Path folder) throws Exception {
        Path path = folder.resolve("rows.parquet");
        DuckDbOracle.run("""
                COPY (SELECT TIMESTAMP '2024-10-26 22:00:00' + to_microseconds(i * 2500001) AS local, local::TIMESTAMPTZ AS zoned,
                  make_timestamp_ns((i - 4000) * 1000003) AS nanos, DATE '2024-10-25' + (i // 1000)::INT AS day, local::TIME AS clock,
                  1730000000000 + i * 333 AS epoch, 1730000000 + i / 8 AS seconds, ' ' || local AS spelled,
                  CASE i WHEN 5000 THEN NULL WHEN 5001 THEN 'infinity' ELSE local END AS holed,
                  CASE WHEN i % 7 > 0 THEN (i % 900 - 450) / 100 END::DECIMAL(12, 2) AS money,
                  (hash(i) >> (i % 30)::UTINYINT)::DECIMAL(38, 3) AS wide, (i / 7e9)::DECIMAL(38, 24) AS fine, hash(i) >> (i % 9)::UTINYINT AS huge,
                  CASE WHEN i % 50 = 0 THEN 'nan'::DOUBLE ELSE ((hash(i) % 20000)::INT - 9999) / pow(10, i % 23 - 3) END AS short,
                  sin(i) * pow(10, i % 40 - 20) AS double, ((hash(i) % pow(10, i % 9)::INT) / pow(10, i % 13))::FLOAT AS float,
                  nullif(i % 5 - 1, 2)::TINYINT AS small, [' 1', '2.50', 'NA', '-', NULL][1 + i % 5] AS digits,
                  CASE i WHEN 5000 THEN 'x' WHEN 8900 THEN '$5' ELSE '3' END AS odd,
                  ['a', ' a ', 'b', 'NA', '', NULL, 'e' || chr(769), chr(233), 'x"y'][1 + (hash(i) % 9)::INT] AS name,
                  CASE WHEN i % 11 > 0 THEN 'u' || i END AS "unique", CASE WHEN i % 5 > 0 THEN i % 2 = 0 END AS flag,
                  'k' || i % 5 AS dense
                FROM range(ROWS) t(i)) TO 'PATH' (ROW_GROUP_SIZE 2048)""".replace("ROWS", "" + ROWS).replace("PATH", path.toString()));
        file = Files.readAllBytes(path);
    }

    @Test
    void anyFlagsGiveTheSameRowsNotesAndMessages() {
        long plain = 0;
        int seeds = Integer.getInteger("seeds", 60);
        for (int seed = 0; seed < seeds; seed++) {
            var random = new Random(seed * 7919L);
            InputSpec spec = spec(random);
            plain += Twins.assertAlike(spec, Map.of(spec.files().get(0), file), 1 + random.nextInt(4), 1 << 16);
        }
        assertThat(plain).isGreaterThan((long) seeds * ROWS / 3);
    }

    @Test
    void soDoExpressions() {
        long plain = 0;
        int seeds = Integer.getInteger("seeds", 20);
        for (int seed = 0; seed < seeds; seed++) {
            var random = new Random(seed * 7919L);
            InputSpec spec = Programs.random(
                    spec(random),
                    random,
                    NUMBERS.get(random.nextInt(NUMBERS.size())),
                    NUMBERS.get(random.nextInt(NUMBERS.size())),
                    TEXTS.get(random.nextInt(TEXTS.size())));
            plain += Twins.assertAlike(spec, Map.of(spec.files().get(0), file), 1 + random.nextInt(4), 1 << 16);
        }
        assertThat(plain).isGreaterThan((long) seeds * ROWS / 6);
    }

    private static InputSpec spec(Random random) {
        List<String> times = random.nextInt(9) == 0
                ? List.of()
                : List.of(TIMES.get(random.nextInt(TIMES.size())).split(" "));
        var columns =
                new Columns(times, some(TEXTS, 2, random), some(NUMBERS, 3, random), some(TEXTS, 2, random), Map.of());
        var dialect = new Dialect(
                null,
                UTF_8,
                null,
                null,
                List.of(),
                null,
                random.nextInt(6) == 0 ? List.of("-1", "a", "nan") : List.of(),
                0,
                random.nextInt(8) == 0 ? Locale.GERMAN : null,
                false,
                true,
                Dialect.Log.NONE);
        return new InputSpec(
                List.of("-"),
                columns,
                TimeFormat.of(random.nextInt(8) == 0 ? "epoch-ms" : null),
                ZoneId.of(List.of("UTC", "Europe/Paris", "-03:30").get(random.nextInt(3))),
                dialect,
                some(CONDITIONS, 1, random),
                RowProgram.NONE,
                random.nextInt(4) == 0,
                random.nextInt(4) == 0 ? null : "bad",
                RulesVersion.V2,
                null);
    }

    private static <E> List<E> some(List<E> all, int most, Random random) {
        List<E> shuffled = new ArrayList<>(all);
        Collections.shuffle(shuffled, random);
        return shuffled.subList(0, random.nextInt(most + 1));
    }
}
