package io.mullion.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
    private static final String FLAGS = "--time t --key k --window tumbling:1d --agg count --agg sum:v";
    private static final String CLEAN = "t,k,v\n2024-01-31T09:00:00Z,é,1.5\n2024-01-31T10:00:00Z,é,2\n";
    private static final String RESULT = "é,2024-01-31T00:00:00Z,2024-02-01T00:00:00Z,2,3.5";

    @TempDir
    Path folder;

    static byte[] gzip(String text) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private Path file(String name, byte[] content) throws IOException {
        return Files.write(folder.resolve(name), content);
    }

    private Path file(String name, String content) throws IOException {
        return file(name, content.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "\uFEFFt,k,v\r\n2024-01-31 09:00,é,1.5\r\n2024-01-31,é,2",
                "\n\nt,k,v\r\r1706691600,é,1.5\r  \r,,\r1706695200000,é,2\r",
                " t , k , v\n 2024-01-31T09:00:00+0100 , é , 15e-1\n2024-01-31, \"é\", +2 \n",
                "\"v\",\"note\",\"k\",\"t\"\n\"1.5\",\"a, \"\"b\"\"\nc\",\"é\",\"2024-01-31\"\n2,,e\u0301,2024-01-31\n",
                "{\"t\":\"2024-01-31\",\"k\":\"é\",\"v\":1.5}\n{\"v\":\"2\",\"x\":{\"v\":[9]},\"k\":\" \\u00e9 \",\"t\":1706695200}",
                "\uFEFF\r\n{\"t\":1706691600.5,\"k\":\"é\",\"v\":3.5}\r\n\r\n{\"t\":1706695200,\"k\":\"é\",\"v\":NaN}\r\n"
            })
    void everyFormOfTheSameRowsGivesTheSameResult(String text) throws IOException {
        assertThat(Outcome.piping(text, FLAGS).rows()).containsExactly(RESULT);
        assertThat(Outcome.running(FLAGS, file("packed", gzip(text))).rows()).containsExactly(RESULT);
    }

    @Test
    void severalFilesAreOneInputWhateverTheirFormats() throws IOException {
        Path csv = file("a.csv", "v,t,k\n1.5,2024-01-31,é\n");
        Path json = file("b.jsonl", "{\"t\":\"2024-01-31\",\"k\":\"é\",\"v\":2}\n");
        assertThat(Outcome.running(FLAGS, csv, file("empty", ""), json).rows()).containsExactly(RESULT);
    }

    @Test
    void noRowsGiveJustAHeader() {
        for (String text : List.of("", "t,k,v\n")) {
            var outcome = Outcome.piping(text, FLAGS);
            assertThat(outcome.lines()).containsExactly("k,window_start,window_end,count,sum_v");
            assertThat(outcome.err()).contains("0 rows read, 0 results");
        }
    }

    @Test
    void linesOfBareCommasAreCounted() {
        assertThat(Outcome.piping(CLEAN + ",,\n\n,,\n", FLAGS).err()).contains("2 rows read", "Skipped 2 lines");
    }

    @Test
    void anAbsentOrNullJsonFieldIsAMissingValueOrAnEmptyKey() {
        assertThat(Outcome.piping(
                                "{}\n{\"k\":null,\"v\":null}\n{\"k\":7,\"v\":1}\n{\"k\":\"7\"}",
                                "--key k --window global --agg count --agg sum:v")
                        .rows())
                .containsExactly(",2,", "7,2,1");
    }

    @Test
    void aColumnMayStartWithAnAtSign() {
        assertThat(Outcome.piping("@t\n2024-01-31\n", "--time @t --window global --agg count")
                        .rows())
                .containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-01-31,a,abc         | line 5, column "v": "abc" is not a number
            2024-01-31,a,"1,5"       | line 5, column "v": "1,5" is not a plain number
            2024-01-31,a,1e999999999 | line 5, column "v": "1e999999999" is out of range
            2024-01-31,a,Infinity    | line 5, column "v": "Infinity" is not a number
            01/02/2024,a,1           | line 5, column "t": "01/02/2024" is a date whose order of day and month is not known
            2024-02-30,a,1           | line 5, column "t": "2024-02-30" is not a day
            20240131,a,1             | line 5, column "t": "20240131" is a number that could stand for several times
            ,a,1                     | line 5, column "t": "" is not a time
            2024-01-31,a             | line 5: the row has 2 fields, but the header has 3
            2024-01-31,a,1,5         | line 5: the row has 4 fields, but the header has 3
            2024-01-31,"a,1          | line 5, column "k": a quote is never closed
            2024-01-31,"a"b,1        | line 5, column "k": text follows a closing quote
            """)
    void aBadRowIsNamedByFileLineColumnAndValue(String row, String message) throws IOException {
        Path file = file("bad.csv", "t,k,v\n2024-01-31,\"two\nlines\",1\n\n" + row + "\n2024-01-31,a,1\n");
        Outcome.running(FLAGS, file).failsWith(1, "bad.csv, " + message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"t":"2024-01-31","v":true}        | line 2, column "v": "true" is not a number
            {"t":"2024-01-31","k":[1]}         | line 2, column "k": the value is an object or an array
            {"t":"2024-01-31","v":1,"v":2}     | line 2, column "v": the object has this field twice
            {"t":"2024-01-31","v":1e999999999} | is out of range
            {"t":null}                         | line 2, column "t": the time is absent
            {"t":"2024-01-31",                 | not valid JSON
            {"t":oops}                         | line 2: not valid JSON
            [1]                                | line 2: found "["
            """)
    void aBadJsonRowIsNamedToo(String row, String message) {
        Outcome.piping("{\"t\":\"2024-01-31\",\"k\":1,\"v\":1}\n" + row + "\n", FLAGS)
                .failsWith(1, "standard input", message);
    }

    @Test
    void anUnknownColumnListsTheRealOnes() {
        Outcome.piping("t,key,v\n", FLAGS).failsWith(2, "no column \"k\"", "\"t\", \"key\", \"v\"");
        Outcome.piping("Sales\n\nt;key;v\n2024-01-31;a;1,5\n", FLAGS).failsWith(2, "line 3, are \"t\", \"key\", \"v\"");
        Outcome.piping("{\"t\":1706695200,\"a\":{\"b\":1},\"v\":1}", FLAGS).failsWith(2, "\"t\", \"a.b\", \"v\"");
        Outcome.piping("{\"t\":\"2024-01-31\",\"key\":1,\"v\":1}", FLAGS)
                .failsWith(2, "field \"k\"", "\"t\", \"key\", \"v\"");
        Outcome.piping("{\"time\":\"2024-01-31\"}", FLAGS).failsWith(2, "field \"t\"", "\"time\"");
    }

    @Test
    void aFieldThatOneJsonInputLacksThroughoutIsReported() throws IOException {
        Path whole = file("whole.csv", "k,v\na,1\n");
        Path renamed = file("renamed.json", "{\"key\":\"a\",\"value\":2}\n");
        Path sparse = file("sparse.json", "{\"k\":\"a\",\"v\":null}\n{}\n");
        Path bare = file("bare.csv", "k,v\n");
        String flags = "--key k --window global --agg sum:v";
        for (Outcome outcome :
                new Outcome[] {Outcome.running(flags, whole, renamed), Outcome.running(flags, renamed, whole)}) {
            assertThat(outcome.rows()).containsExactly(",", "a,1");
            assertThat(outcome.err())
                    .contains("WARNING: No row of " + renamed + " has the field \"k\", so it counted as the empty key")
                    .contains("field \"v\", so it counted as missing")
                    .contains("Missing: 1 value of \"v\".")
                    .hasLineCount(4);
        }
        assertThat(Outcome.running(flags, whole, sparse, bare).err())
                .startsWith("3 rows read")
                .doesNotContain("WARNING");
    }

    @Test
    void aUsedColumnMustHaveItsNameToItself() {
        Outcome.piping("t,k,v,v\n", FLAGS).failsWith(1, "two columns are named \"v\"");
    }

    @Test
    void otherEncodingsAndDamagedGzipAreRefused() throws IOException {
        Outcome.running(FLAGS, file("latin", CLEAN.getBytes(ISO_8859_1))).failsWith(1, "not UTF-8");
        Outcome.running(FLAGS, file("wide", CLEAN.getBytes(UTF_16))).failsWith(1, "not UTF-8");
        byte[] whole = gzip(CLEAN);
        for (int length = 2; length < whole.length; length++) {
            Outcome.running(FLAGS, file("cut", Arrays.copyOf(whole, length))).failsWith(1, "cut short");
        }
    }

    @Test
    void controlCharactersInAMessageAreEscaped() {
        Outcome.piping("t,k,v\n2024-01-31,a,\033[2J\n", FLAGS).failsWith(1, "\"\\u001b[2J\"");
    }
}
