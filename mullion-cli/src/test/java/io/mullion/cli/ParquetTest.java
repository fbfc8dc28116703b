package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.table.sort.SpillSpace;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet in and out. DuckDB writes the same rows as Parquet and as CSV, and reads the results. */
class ParquetTest {
    private static final String JOB = " --time t --key k --window tumbling:1h --agg count --agg sum:v --agg avg:v";
    private static final String OTHERS = "../mullion-table/src/test/resources/parquet/";

    private Workspace here;
    private Connection duckDb;

    @BeforeEach
    void writeRows(@TempDir Path folder) throws SQLException {
        here = new Workspace(folder);
        duckDb = DriverManager.getConnection("jdbc:duckdb:");
        sql("SET autoinstall_known_extensions = false");
        sql("SET TimeZone = 'UTC'");
        sql("""
                CREATE TABLE rows AS SELECT TIMESTAMP '2024-10-26 23:00:00' + to_microseconds(i * 3000001 - (hash(i) % 90000000)::BIGINT) AS t,
                  t::TIMESTAMPTZ AS zoned, t::DATE AS day, t::TIME AS clock, epoch_ms(t) AS epoch, strftime(t, '%d/%m/%Y_%H:%M') AS spelled,
                  CASE WHEN i % 13 > 0 THEN 'k' || hash(i, 1) % 7 END AS k, (i % 4)::INT AS n, i % 3 = 0 AS flag,
                  CASE WHEN i % 9 > 0 THEN (hash(i, 2) % 9999) / 100 END::DECIMAL(12, 2) AS v, sin(i) AS wave, (i % 70 / 10)::FLOAT AS f
                FROM range(7000) r(i)""");
        copy("rows", "in.parquet");
        copy("rows", "in.csv");
    }

    @AfterEach
    void closeDuckDb() throws SQLException {
        duckDb.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                JOB,
                JOB + " --threads 1",
                JOB + " --threads 5 --out-of-order 30s --zone Europe/Paris",
                JOB + " --where flag=true --where v>20 --where t>=2024-10-27T01:00",
                JOB + " --where n=1 --fill",
                " --time ZONED --zone Asia/Tokyo --key N --key flag --window sliding:1h/20m --agg sum:wave --agg max:f --agg median:f",
                " --time day --time clock --key day --window session:5s --agg first:zoned --agg last:wave --agg distinct:v",
                " --time day --zone America/Lima --window tumbling:1h --agg count:v --agg min:epoch",
                " --time epoch --key f --window tumbling:2h --agg stddev:n --missing 0",
                " --time spelled --time-format d/M/yyyy_H:mm --window tumbling:1h --agg count",
                " --window global --agg count"
            })
    void givesWhatTheSameRowsGiveAsCsv(String flags) {
        Outcome expected = here.run("@in.csv" + flags);

        assertThat(expected.rows()).isNotEmpty();
        assertThat(here.run("@in.parquet" + flags)).isEqualTo(expected);
    }

    @Test
    void flagsForTextLeaveTypedColumnsAlone() {
        for (String path : List.of("", " --where n>=0 --fill")) {
            assertThat(here.run("@in.parquet --locale de --time-format d/M/yyyy" + JOB + path)
                            .lines())
                    .isEqualTo(here.run("@in.csv" + JOB + path).lines());
        }
    }

    @Test
    void sparksTimesAreInstantsWhateverTheZone() {
        String flags =
                ".parquet --time us_utc --zone Asia/Tokyo --key place.city --window tumbling:1h --agg sum:d38 --where us_utc>1900-01-01";
        Outcome expected = here.run(OTHERS + "pyarrow" + flags);

        assertThat(expected.rows()).anyMatch(row -> row.contains("1970-01-01T09:00:00+09:00"));
        for (String other : List.of("spark", "polars")) {
            assertThat(here.run(OTHERS + other + flags)).isEqualTo(expected);
            assertThat(here.run(OTHERS + other + flags + " --missing x --late-output @late --out-of-order 99999d")
                            .lines())
                    .isEqualTo(expected.lines());
        }
    }

    @Test
    void isKnownByItsStartInAFolderAPipeOrGzip() throws Exception {
        Files.createDirectory(here.path("parts"));
        copy("(FROM rows LIMIT 3000)", "parts/1.parquet");
        Files.move(here.path("parts/1.parquet"), here.path("parts/1.csv"));
        copy("(FROM rows LIMIT 1000 OFFSET 3000)", "parts/2.csv");
        copy("(FROM rows LIMIT 0)", "parts/3.parquet");
        copy("(FROM rows OFFSET 4000)", "parts/4.parquet");
        Files.createFile(here.path("parts/_SUCCESS"));
        byte[] bytes = Files.readAllBytes(here.path("in.parquet"));
        try (var gzip = new GZIPOutputStream(Files.newOutputStream(here.path("in.gz")))) {
            gzip.write(bytes);
        }
        Outcome expected = here.run("@in.csv" + JOB);

        assertThat(here.run("@parts" + JOB)).isEqualTo(expected);
        assertThat(here.run("@in.gz @parts/_SUCCESS --input-format parquet" + JOB))
                .isEqualTo(expected);
        assertThat(Outcome.of(bytes, false, SpillSpace.standard(), "run -" + JOB))
                .isEqualTo(expected);
    }

    @Test
    void aFileThatItsWriterLeftEmptyStopsTheRun() throws IOException {
        Files.createFile(here.path("unwritten.snappy.Parquet"));

        for (String flag : List.of("", " --input-format parquet")) {
            here.run("@in.parquet @unwritten.snappy.Parquet" + flag + JOB)
                    .failsWith(1, "unwritten.snappy.Parquet: The Parquet file is cut short");
        }
    }

    @Test
    void aRunResumesInsideTheFile() throws IOException {
        String flags = "@in.parquet" + JOB + " --out-of-order 10s --output @out --late-output @late";
        Workspace.Unbroken unbroken = here.unbroken(flags);

        assertThat(here.run(flags + Workspace.CHECKPOINTS, Workspace.after(3000))
                        .err())
                .contains("Stopped after");
        here.assertEndedAs(unbroken, here.run(flags + Workspace.CHECKPOINTS));
    }

    @Test
    void lateRowsCanBeAnInputAgain() throws IOException {
        for (String format : List.of("csv", "parquet")) {
            here.run("@in." + format + JOB + " --out-of-order 0s --late-output @late-" + format)
                    .lines();
        }
        Outcome expected = here.run("@late-csv" + JOB);

        assertThat(expected.rows()).isNotEmpty();
        assertThat(here.run("@late-parquet" + JOB)).isEqualTo(expected);
    }

    @Test
    void aBadRowIsNamedByItsNumber() throws Exception {
        copy("(SELECT CASE WHEN rowid <> 4999 THEN t END AS t, 'a' AS k, 1.5 AS v FROM rows)", "holed.parquet");

        here.run("@in.csv @holed.parquet" + JOB)
                .failsWith(1, "holed.parquet, row 5000, column \"t\": the time is absent or null");
        assertThat(here.run("@holed.parquet --bad-rows @bad" + JOB).err()).contains("1 bad row");
        assertThat(here.bytes("bad"))
                .contains(",row 5000,")
                .endsWith("\"{\"\"t\"\":null,\"\"k\"\":\"\"a\"\",\"\"v\"\":1.5}\"\n");
    }

    @Test
    void aStringThatIsNotUtf8IsABadRow() throws IOException {
        String whole = Files.readString(Path.of(OTHERS, "pyarrow-deltas.parquet"), StandardCharsets.ISO_8859_1);
        Files.writeString(here.path("odd"), whole.replaceFirst("north", "n\u00FFrth"), StandardCharsets.ISO_8859_1);
        String flags = "@odd --window global --agg count --where key!=none";

        here.run(flags).failsWith(1, "column \"key\": the value is not UTF-8");
        assertThat(here.run(flags + " --bad-rows @bad").rows()).containsExactly("149");
    }

    @Test
    void whatCannotBeReadIsRefusedWithItsCure() throws IOException {
        byte[] whole = Files.readAllBytes(here.path("in.parquet"));
        Files.write(here.path("cut"), Arrays.copyOf(whole, whole.length - 1));
        Arrays.fill(whole, 5, 40, (byte) 0xFF);
        Files.write(here.path("damaged"), whole);

        here.run("@cut" + JOB).failsWith(1, "cut: The Parquet file is cut short");
        here.run("@damaged" + JOB).failsWith(1, "is damaged", "column \"t\", row group 1 of");
        here.run("@in.parquet --key key" + JOB).failsWith(2, "has no column \"key\". Its columns are \"t\", \"zoned\"");
        here.run("@in.parquet --key K" + JOB).failsWith(2, "are one column");
        here.run("@in.parquet --input-format csv" + JOB).failsWith(1, "Leave --input-format out");
        here.run("@in.csv --input-format parquet" + JOB).failsWith(1, "is not Parquet");
        here.run("@in.parquet --follow --out-of-order 1m" + JOB).failsWith(1, "cannot grow", "--follow");
        here.run("@in.parquet --follow --out-of-order 1m --input-format parquet" + JOB)
                .failsWith(2, "is for whole files");
        here.run(OTHERS + "spark.parquet --key tags --window global --agg count")
                .failsWith(1, "\"tags\" is a list");
        for (String name : List.of("encrypted", "encrypted-column")) {
            here.run(OTHERS + name + ".parquet --key key --window global --agg count")
                    .failsWith(1, "is encrypted");
        }
    }

    @Test
    void resultsAreTypedAndHoldWhatCsvShows() throws Exception {
        String flags =
                "@in.csv" + JOB + " --agg max:n --agg distinct:n --agg p90:v --agg last:v --zone Asia/Tokyo --output @";
        here.run(flags + "out.csv").lines();

        assertThat(here.run(flags + "out.parquet").err()).doesNotContain("Warning");
        assertThat(sql("SELECT column_type FROM (DESCRIBE FROM '@out.parquet')"))
                .containsExactly(
                        "VARCHAR",
                        "TIMESTAMP WITH TIME ZONE",
                        "TIMESTAMP WITH TIME ZONE",
                        "BIGINT",
                        "DECIMAL(21,2)",
                        "DOUBLE",
                        "BIGINT",
                        "BIGINT",
                        "DOUBLE",
                        "VARCHAR");
        sql("CREATE TABLE shown AS FROM '@out.parquet' LIMIT 0");
        sql("COPY shown FROM '@out.csv' (HEADER, FORCE_NOT_NULL (k))");
        assertThat(sql("SELECT r::VARCHAR FROM '@out.parquet' r"))
                .hasSizeGreaterThan(40)
                .isEqualTo(sql("SELECT r::VARCHAR FROM shown r"));
        here.run(flags + "again --format parquet --threads 1").lines();
        assertThat(here.path("again")).hasSameBinaryContentAs(here.path("out.parquet"));
    }

    @Test
    void numbersBeyondParquetsAreNeverChangedSilently() throws Exception {
        Files.writeString(here.path("wide.csv"), "v,w\n1e30,1e400\n1e-30,1e400\n");
        String flags = "@wide.csv --window global --output @out.parquet --agg ";

        here.run(flags + "avg:w").failsWith(1, "\"avg_w\" is too large for Parquet");
        assertThat(here.run(flags + "sum:v").err())
                .contains("Warning: ", "\"sum_v\" needs more, so it is written as text");
        assertThat(sql("FROM '@out.parquet'")).containsExactly("1" + "0".repeat(30) + "." + "0".repeat(29) + "1");
    }

    @Test
    void noResultsAreStillParquet() throws SQLException {
        here.run("@in.csv" + JOB + " --where n=9 --output @out.parquet").lines();

        assertThat(sql("SELECT count(sum_v) FROM '@out.parquet'")).containsExactly("0");
    }

    @Test
    void aFailedRunLeavesNothingThatLooksWhole() throws IOException {
        String input = "t,k,v\n2024-01-01,a,1\n2024-01-02,a,1\n2024-01-03,a,x\n";
        Files.writeString(here.path("out.parquet"), "earlier");

        Outcome.piping(input, JOB.strip() + " --out-of-order 0s --output", here.path("out.parquet"))
                .failsWith(1, "line 4");
        Outcome piped = Outcome.piping(input, JOB.strip() + " --out-of-order 0s --format parquet");

        assertThat(here.bytes("out.parquet")).isEqualTo("earlier");
        assertThat(here.bytes("out.parquet.partial") + piped.out()).doesNotContain("PAR1");
    }

    @Test
    void refusesPlacesThatCannotTakeParquet() {
        here.run("@in.csv --output @out.parquet" + JOB + Workspace.CHECKPOINTS)
                .failsWith(2, "--checkpoint-dir", "--format csv");
        here.run("@in.csv --output kafka://127.0.0.1:1/t --format parquet" + JOB)
                .failsWith(2, "Results always go to a topic as JSON");
        Outcome.of(new byte[0], true, SpillSpace.standard(), "run - --format parquet" + JOB)
                .failsWith(2, "A terminal cannot show Parquet");
    }

    @Test
    @Tag("slow")
    void aRunLoadsOnlyTheLibrariesThatItsFormatsNeed() throws Exception {
        assertThat(loadedClasses("in.csv"))
                .contains("io.mullion.Job")
                .noneMatch(name -> name.matches("(?i).*(parquet|snappy|lz4|zstd).*"));
        assertThat(loadedClasses("in.parquet"))
                .contains("org.xerial.snappy.Snappy")
                .noneMatch(name -> name.matches("(?i).*(apache|lz4|luben).*"));
    }

    private List<String> loadedClasses(String input) throws Exception {
        Path log = here.path(input + ".log");
        try (var command = new Command(
                here, List.of(), "-Xlog:class+load:file=" + log + ":none", "@" + input + JOB + " --output @out.csv")) {
            command.outcome().lines();
        }
        return Files.readAllLines(log).stream()
                .map(line -> line.split(" ", 2)[0])
                .toList();
    }

    private void copy(String query, String name) throws SQLException {
        sql("COPY " + query + " TO '@" + name + "'" + (name.endsWith(".parquet") ? " (ROW_GROUP_SIZE 2048)" : ""));
    }

    /** Returns the first column. */
    private List<String> sql(String text) throws SQLException {
        List<String> cells = new ArrayList<>();
        try (Statement statement = duckDb.createStatement()) {
            if (statement.execute(text.replace("@", here.folder() + "/"))) {
                ResultSet result = statement.getResultSet();
                while (result.next()) {
                    cells.add(result.getString(1));
                }
            }
        }
        return cells;
    }
}
