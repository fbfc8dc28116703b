package io.mullion.table.parquet;

import static io.mullion.table.parquet.ParquetSamples.assertReadAsByDuckDb;
import static io.mullion.table.parquet.ParquetSamples.cells;
import static io.mullion.table.parquet.ParquetSamples.column;
import static io.mullion.table.parquet.ParquetSamples.sample;
import static io.mullion.table.parquet.ParquetSamples.texts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetReadTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "pyarrow, pyarrow",
        "pyarrow-v2-zstd, pyarrow",
        "pyarrow-plain-gzip, pyarrow",
        "pyarrow-fallback-lz4, pyarrow",
        "pyarrow-checksums, pyarrow",
        "pyarrow-deltas, pyarrow",
        "polars, polars",
        "polars-lz4, polars",
        "spark, spark",
        "spark-lz4, spark",
        "spark-v2, spark",
        "rare, rare",
        "empty, empty",
        "long-header, long-header"
    })
    void readsOtherWritersAsDuckDbDoes(String name, String twin) throws Exception {
        assertReadAsByDuckDb(sample(name), sample(twin));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COMPRESSION snappy",
                "COMPRESSION zstd, PARQUET_VERSION v2",
                "COMPRESSION lz4, DICTIONARY_SIZE_LIMIT 1"
            })
    void readsDuckDbsFilesAcrossSlicesAndRowGroups(String options) throws Exception {
        assertReadAsByDuckDb(written("""
                SELECT make_timestamp(1700000000000000 + i * 1001) AS t, to_timestamp(i % 7) AS zoned,
                  make_timestamp_ns(i * 77 - 9000) AS ns, DATE '1970-01-01' + (i * 97 - 900000)::INT AS day,
                  CASE WHEN hash(i) % 3 > 0 THEN 'k' || hash(i, 1) % 300 END AS key,
                  CASE WHEN i > 5000 THEN 'u' || i END AS late, hash(i) AS unsigned, (hash(i) >> 33)::INT - i::INT AS int,
                  (i / 8)::DECIMAL(9, 3) AS d9, (i % 50 - 25)::DECIMAL(12, 2) AS d12,
                  (hash(i % 40) >> (i % 40)::UTINYINT)::DECIMAL(38, 6) AS d38, ((i % 199 - 99) / 100)::DECIMAL(2, 2) AS part,
                  hash(i) * pow(10, i % 60 - 45) AS double, (sin(i) * pow(10, i % 9 - 6))::FLOAT AS float,
                  CASE WHEN i % 5 > 0 THEN i % 3 = 0 END AS flag, md5(i::VARCHAR)::UUID AS uuid,
                  (['a', 'b'][1 + i % 2])::ENUM('a', 'b') AS enum, TIME '00:00' + to_microseconds(i * 999983) AS clock,
                  to_months((i % 27)::INT) + to_days((i % 3)::INT) + to_milliseconds(i % 4 * 40000500) AS span,
                  CASE WHEN i % 4 > 0 THEN {'b': {'c': nullif(i % 3, 0)}} END AS a
                FROM range(15000) t(i)""", "ROW_GROUP_SIZE 10000, " + options), folder.resolve("duck.parquet"));
    }

    @Test
    void readsTheEndsOfTime() throws Exception {
        Path file = written("""
                SELECT x::TIMESTAMP AS t, x::DATE AS day, TIMETZ '24:00:00+00' AS clock, 'nan'::DOUBLE AS nan FROM
                unnest(['infinity', '-infinity', '0001-12-31 (BC) 23:59:59.999999', '290000-02-29 01:02:03']) t(x)""", "COMPRESSION gzip");

        assertReadAsByDuckDb(file, file);
        assertThat(cells(file, "t", (v, row) -> ((TimeVector) v).isInfinite(row)))
                .containsExactly(true, true, false, false);
    }

    @Test
    void typedTimesAreDuckDbs() throws Exception {
        Path file = sample("pyarrow");
        for (String name : List.of("ms", "us", "ns", "ms_utc", "us_utc", "ns_utc", "day")) {
            assertThat(cells(
                            file,
                            name,
                            (v, row) -> "" + (((TimeVector) v).millis(row) * 1_000_000 + ((TimeVector) v).nanos(row))))
                    .isEqualTo(DuckDbOracle.column("SELECT epoch_ns(" + name + ") FROM '" + file + "'"));
        }
    }

    @Test
    void decimalsLeaveTheirLongOnlyWhenTheyMust() throws Exception {
        List<Object> values = cells(
                sample("pyarrow"),
                "d38",
                (v, row) -> ((DecimalVector) v).isBig(row) ? "big" : ((DecimalVector) v).unscaled(row));

        assertThat(values).startsWith("big", "big", 0L, -1L, Long.MAX_VALUE, "big", Long.MIN_VALUE, "big");
    }

    @Test
    void int96KeepsItsNanosecondsAndRoundsDown() throws Exception {
        assertThat(cells(
                        sample("int96"),
                        "t",
                        (v, row) -> ((TimeVector) v).millis(row) + " " + ((TimeVector) v).nanos(row)))
                .containsExactly("1700000000123 456789", "-1 999999", null);
    }

    @ParameterizedTest
    @CsvSource({
        "pyarrow, us, TIMESTAMP, false",
        "pyarrow, us_utc, TIMESTAMP, true",
        "spark, us, TIMESTAMP, false",
        "spark, us_utc, TIMESTAMP, true",
        "polars, ns, TIMESTAMP, false",
        "pyarrow, day, DATE, false",
        "pyarrow, u64, INTEGER, false",
        "spark, d9, DECIMAL, false",
        "rare, f16, FLOATING, false",
        "rare, uuid, TEXT, false",
        "polars, flag, BOOLEAN, false"
    })
    void tellsKindAndZone(String name, String column, ParquetColumn.Kind kind, boolean zone) throws Exception {
        try (ParquetFile file = ParquetFile.open(sample(name))) {
            assertThat(column(file, column).kind()).isEqualTo(kind);
            assertThat(column(file, column).type.utc()).isEqualTo(zone);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pyarrow", "polars", "spark"})
    void listsAndMapsAreRefusedOnlyWhenUsed(String name) throws Exception {
        try (ParquetFile file = ParquetFile.open(sample(name))) {
            assertThat(file.columns())
                    .extracting(ParquetColumn::name)
                    .startsWith("id", "tags", "ms")
                    .containsSequence("never", "counts", "place.city", "place.at.floor");
            assertThat(ParquetSamples.readable(file)).hasSize(file.columns().size() - 2);
            assertThatThrownBy(() -> file.reader(List.of(column(file, "tags"))))
                    .hasMessage("The column \"tags\" is a list. Unnest it first, so that each row has one value.");
            assertThatThrownBy(() -> file.reader(List.of(column(file, "counts"))))
                    .hasMessageMatching("The column \"counts\" is a (map|list).*");
        }
    }

    @Test
    void aVariantIsRefusedOnlyWhenUsed() throws Exception {
        Path file = written("SELECT 1::VARIANT AS v, 7 AS n", "COMPRESSION snappy");

        assertThat(texts(file)).isEqualTo(Map.of("n", List.of("7")));
        assertThatThrownBy(() -> cells(file, "v", ParquetVector::text))
                .hasMessageContaining("\"v\" has a type that Mullion cannot read");
    }

    @Test
    void aDictionaryLastsUntilPagesFallBackToPlain() throws Exception {
        Path file = sample("pyarrow-fallback-lz4");

        assertThat(dictionaries(file, "key")).hasSize(1).allMatch(dictionary -> dictionary.size() == 6);
        assertThat(dictionaries(file, "note")).hasSize(3);
    }

    private static Set<TextDictionary> dictionaries(Path file, String name) throws IOException {
        Set<TextDictionary> all = new HashSet<>(cells(file, name, (v, row) -> ((TextVector) v).dictionary()));
        all.remove(null);
        return all;
    }

    @Test
    void threadsShareAFile() throws Exception {
        Path path = written("SELECT i FROM range(163840) t(i)", "ROW_GROUP_SIZE 10240");
        try (ParquetFile file = ParquetFile.open(path)) {
            assertThat(file.rowGroups()).isEqualTo(16);
            long[] sums = IntStream.range(0, 16)
                    .parallel()
                    .mapToLong(group -> sum(file, group))
                    .toArray();

            for (int group = 0; group < 16; group++) {
                assertThat(sums[group])
                        .isEqualTo(LongStream.range(group * 10240L, (group + 1) * 10240L)
                                .sum());
            }
        }
    }

    private static long sum(ParquetFile file, int group) {
        RowGroupReader reader = file.reader(file.columns());
        reader.open(group);
        long sum = 0;
        try {
            for (int rows = reader.next(); rows > 0; rows = reader.next()) {
                sum += IntStream.range(0, rows)
                        .mapToLong(((DecimalVector) reader.vector(0))::unscaled)
                        .sum();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return sum;
    }

    @Test
    void unpacksCodesOfEveryWidth() {
        var random = new Random(1);
        for (int bits = 1; bits < 32; bits++) {
            int[] codes = random.ints(16, 0, (1 << bits) - 1).toArray();
            var packed = new BitSet();
            for (int bit = 0; bit < 16 * bits; bit++) {
                packed.set(8 + bit, ((codes[bit / bits] >> (bit % bits)) & 1) == 1);
            }
            ByteCursor run = ByteCursor.allocate(1 + 2L * bits);
            // Its header says: two groups of eight, packed.
            run.numbers.put(packed.toByteArray()).put(0, (byte) 0b101);
            int[] read = new int[16];

            new RunLengthDecoder(run, bits, (1 << bits) - 1).read(read, 0, 16);

            assertThat(read).as("%d bits", bits).isEqualTo(codes);
        }
    }

    /** The example of the format's specification: 0 to 7, in three bits each. */
    @Test
    void readsTheOldPackingOfLevels() {
        ByteCursor packed = ByteCursor.allocate(3);
        packed.numbers.put(new byte[] {0b00000101, 0b00111001, 0b01110111});
        int[] levels = new int[8];

        new RunLengthDecoder(RareEncodings.bitPackedToRuns(packed, 8, 3), 3, 8).read(levels, 0, 8);

        assertThat(levels).containsExactly(0, 1, 2, 3, 4, 5, 6, 7);
    }

    private Path written(String query, String options) throws Exception {
        Path file = folder.resolve("duck.parquet");
        DuckDbOracle.run("COPY (" + query + ") TO '" + file + "' (" + options + ")");
        return file;
    }
}
