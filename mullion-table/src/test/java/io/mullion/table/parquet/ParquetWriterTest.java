package io.mullion.table.parquet;

import static io.mullion.table.parquet.ParquetSamples.assertReadAsByDuckDb;
import static io.mullion.table.parquet.ParquetSamples.cells;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetWriterTest {
    private static final List<ParquetField> FIELDS = List.of(
            new ParquetField("key", ParquetField.Type.TEXT),
            new ParquetField("count", ParquetField.Type.LONG),
            new ParquetField("start", ParquetField.Type.TIMESTAMP),
            new ParquetField("avg", ParquetField.Type.DOUBLE),
            new ParquetField("sum", ParquetField.Type.EXACT));

    @TempDir
    Path folder;

    private List<String> becameText;

    /** Keys repeat at first and then stop, so that their pages fall back from a dictionary. */
    private static List<Object[]> rows(int count) {
        var random = new Random(1);
        List<Object[]> rows = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Object[] row = {
                "Zürich-" + (i < 30_000 ? i % 100 : random.nextLong()),
                random.nextLong(),
                i / 100 * 60_001L - 1,
                random.nextGaussian(),
                new BigDecimal(new BigInteger(i % 90, random).subtract(BigInteger.TEN), i % 5)
            };
            row[random.nextInt(row.length)] = null;
            rows.add(row);
        }
        return rows;
    }

    @Test
    void duckDbReadsEveryValueBack() throws Exception {
        List<Object[]> rows = rows(125_000);
        Path file = write(FIELDS, rows);

        assertThat(DuckDbOracle.column("SELECT column_type FROM (DESCRIBE FROM '" + file + "')"))
                .containsExactly("VARCHAR", "BIGINT", "TIMESTAMP WITH TIME ZONE", "DOUBLE", "DECIMAL(30,4)");
        List<List<String>> read =
                DuckDbOracle.run("SELECT key, count, epoch_ms(start), avg, sum::VARCHAR FROM '" + file + "'");
        assertThat(read.size()).isEqualTo(rows.size());
        for (int i = 0; i < rows.size(); i++) {
            assertThat(read.get(i))
                    .isEqualTo(Arrays.stream(rows.get(i))
                            .map(value -> value instanceof BigDecimal exact
                                    ? exact.setScale(4).toPlainString()
                                    : Objects.toString(value, null))
                            .toList());
        }
        try (ParquetFile ours = ParquetFile.open(file)) {
            assertThat(ours.rowGroups()).isEqualTo(2);
        }
        assertThat(cells(file, "key", ParquetVector::text).equals(DuckDbOracle.texts(file, "key")))
                .isTrue();
    }

    @Test
    void boundsAreTheLeastAndGreatestValues() throws Exception {
        Path file = write(FIELDS, rows(500));

        assertReadAsByDuckDb(file, file);
        for (String name : List.of("key", "count", "start", "sum")) {
            assertThat(DuckDbOracle.run(
                            "SELECT stats_min_value, stats_max_value, stats_null_count FROM parquet_metadata('%s') WHERE path_in_schema = '%s'"
                                    .formatted(file, name)))
                    .isEqualTo(DuckDbOracle.run(
                            "SELECT min(x)::VARCHAR, max(x)::VARCHAR, count(*) - count(x) FROM (SELECT %s AS x FROM '%s')"
                                    .formatted(name, file)));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            1 -9223372036854775808 1E+3; BIGINT;         1 -9223372036854775808 1000
            1 9223372036854775808;       DECIMAL(19,0);  1 9223372036854775808
            3.00 -1;                     DECIMAL(21,2);  3.00 -1.00
            1E+17 1E-20;                 DECIMAL(38,20); 100000000000000000.00000000000000000000 0.00000000000000000001
            1E+35 0.50000;               DECIMAL(38,2);  100000000000000000000000000000000000.00 0.50
            1E+18 1E-20;                 VARCHAR;        1000000000000000000 0.00000000000000000001
            """)
    void anExactColumnGetsATypeThatHoldsAllItsValues(String given, String type, String expected) throws Exception {
        Path file = write(
                List.of(new ParquetField("x", ParquetField.Type.EXACT)),
                Arrays.stream(given.split(" "))
                        .map(text -> new Object[] {new BigDecimal(text)})
                        .toList());

        assertThat(DuckDbOracle.column("SELECT DISTINCT typeof(x) FROM '" + file + "'"))
                .containsExactly(type);
        assertThat(String.join(" ", DuckDbOracle.texts(file, "x"))).isEqualTo(expected);
        assertThat(becameText).isEqualTo(type.equals("VARCHAR") ? List.of("x") : List.of());
    }

    @Test
    void filesWhoseScalesDifferCanBeReadTogether() throws Exception {
        List<String> values = List.of("1", "1.25", "1.2345");
        for (String value : values) {
            Path file = write(
                    List.of(new ParquetField("x", ParquetField.Type.EXACT)),
                    List.<Object[]>of(new Object[] {new BigDecimal(value)}));
            Files.move(file, folder.resolve(value.length() + ".parquet"));
        }

        assertThat(DuckDbOracle.column(
                        "SELECT x::VARCHAR FROM read_parquet('" + folder + "/*.parquet', union_by_name = true)"))
                .containsExactly("1.0000", "1.2500", "1.2345");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void writesAFileWithoutValues(int count) throws Exception {
        Path file = write(FIELDS, Collections.nCopies(count, new Object[5]));

        assertThat(DuckDbOracle.run("FROM '" + file + "'"))
                .isEqualTo(Collections.nCopies(count, Collections.nCopies(5, null)));
        assertReadAsByDuckDb(file, file);
    }

    @Test
    void theSameRowsGiveTheSameBytesAndLeaveNothingBehind() throws Exception {
        byte[] first = Files.readAllBytes(write(FIELDS, rows(2000)));
        Path second = write(FIELDS, rows(2000));

        assertThat(second).hasBinaryContent(first);
        assertThat(folder.toFile().list()).containsExactly("out.parquet");
    }

    @Test
    void longRowsLeaveMemoryBeforeTheEnd() throws Exception {
        var out = new ByteArrayOutputStream();
        try (var writer = new ParquetWriter(out, List.of(new ParquetField("text", ParquetField.Type.TEXT)), folder)) {
            for (int i = 0; i < 40; i++) {
                writer.write(new Object[] {"x".repeat(1 << 20) + i});
            }
            int early = out.size();
            writer.finish();

            assertThat(early).isGreaterThan(out.size() / 2);
        }
    }

    private Path write(List<ParquetField> fields, List<Object[]> rows) throws IOException {
        Path file = folder.resolve("out.parquet");
        try (OutputStream out = Files.newOutputStream(file);
                var writer = new ParquetWriter(out, fields, folder)) {
            for (Object[] row : rows) {
                writer.write(row);
            }
            becameText = writer.finish();
        }
        return file;
    }
}
