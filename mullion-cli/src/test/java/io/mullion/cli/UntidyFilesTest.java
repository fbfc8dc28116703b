package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file as people save it gives the result of a clean one, or a message with the flag that leads to that result. */
class UntidyFilesTest {
    private static final String FLAGS = "--time t --key k --window tumbling:1d --agg count --agg sum:v";
    private static final String RESULT = "é,2024-01-31T00:00:00Z,2024-02-01T00:00:00Z,2,1234.5";
    private static final String ROWS = "2024-01-31,é,1236\n2024-01-31,é,-1.5\n";
    private static final String CLEAN = "t,k,v\n" + ROWS;
    private static final String FIRST = "{\"t\":\"2024-01-31\",\"k\":\"é\",\"v\":1236}";
    private static final String SECOND = "{\"t\":\"2024-01-31\",\"k\":\"é\",\"v\":-1.5}";

    @TempDir
    Path folder;

    /** With rows kept as text, as for {@code --bad-rows}, the reader takes another way. */
    private void assertRead(String text, String... flags) {
        assertThat(Outcome.piping(text, FLAGS, (Object[]) flags).rows()).containsExactly(RESULT);
        Outcome keeping = Outcome.piping(text, FLAGS + " --bad-rows " + folder.resolve("bad"), (Object[]) flags);
        assertThat(keeping.rows()).containsExactly(RESULT);
        assertThat(keeping.err()).doesNotContain("WARNING");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                CLEAN,
                "t;k;v\n2024-01-31;é;1236\n2024-01-31;é;-1.5\n",
                "t\tk\tv\n2024-01-31\té\t1236\n\t\t\n2024-01-31\té\t-1.5\n",
                "t;k;note, long;v\n2024-01-31;é;a,b,c,d;1236\n;;;\n2024-01-31;é;\"x;\ny\";-1.5\n",
                "\uFEFF\"t\",\"k\",\"v\"\n" + ROWS,
                "T,K,V\n" + ROWS,
                "\"t\", \"k\", \"v\"\n\"2024-01-31\", \"é\", \"1236\"\n \"2024-01-31\" , \"é\" , \"-1.5\" \n",
                "t,k,v\n2024-01-31,\u00A0é\u00A0,1.236E+3\n2024-01-31,e\u0301,\u22121.5\n",
                "t,k,v,,\n2024-01-31,é,1236,,\n2024-01-31,é,-1.5,,\n",
                "t,k,v,,\n" + ROWS,
                "t,k,v\n2024-01-31,é,1236,\n2024-01-31,é,-1.5,,\n",
                ",t,,k,v,x\n0,2024-01-31,,é,1236,a\n1,2024-01-31,,é,-1.5,b\n",
                "\"a\nb\",t,k,v\n,2024-01-31,é,1236\n,2024-01-31,é,-1.5\n",
                "Sales, by shop\n\n" + CLEAN,
                "Sales,,\n,,\nMade on,2024-02-01,\n" + CLEAN,
                "# 12\" records; t and k\n# \"unclosed\n" + CLEAN,
                "\"Sales\nof January\"\n" + CLEAN,
                "sep=;\r\nt;k;v\r\n2024-01-31;é;1236\r\n2024-01-31;é;-1.5\r\n",
                "\uFEFF\"sep=|\"\nt|k|v\n2024-01-31|é|1236\n2024-01-31|é|-1.5\n",
                "t,k,v\n2024/01/31,é,1236\n31 Jan 2024,é,-1.5\n",
                "t,k,v\n2024-02-01T00:30:00+0100,é,1236\n1706691600.25,é,-1.5\n",
                "t,k,v\n1706691600000000,é,1236\n1706691600000000000,é,-1.5\n",
                "[" + FIRST + "," + SECOND + "]",
                "\n[\n  " + FIRST + ",\n  " + SECOND + "\n]\n",
                "[" + FIRST + "]\n[]\n[" + SECOND + "]\n",
                FIRST + "\r" + SECOND + "\r",
                FIRST + "\n\uFEFF" + SECOND,
                "{\n\"T\": \"1706691600\",\n\"K\": \"é\",\n\"V\": \"1236\"\n}\n{\"T\":1706691600,\"K\":\"é\",\"V\":\" -15e-1 \"}"
            })
    void needsNoFlag(String text) {
        assertRead(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"A.CSV", "A.TSV", "A.JSON", "A.JSONL", "A.CSV.GZ", "A.NDJSON.GZ"})
    void anExtensionMayBeInCapitals(String name) throws IOException {
        String text = name.contains("JSON") ? FIRST + "\n" + SECOND : CLEAN;
        Path file =
                Files.write(folder.resolve(name), name.endsWith("GZ") ? InputTest.gzip(text) : text.getBytes(UTF_8));
        assertThat(Outcome.running(FLAGS, file).rows()).containsExactly(RESULT);
    }

    @Test
    void aDottedPathReachesIntoObjectsButALiteralNameWins() {
        String text = """
                {"a":{"b":{"c":1}}}
                {"a":{"b":{"c":5000}},"a.b.c":20}
                {"a.b.c":300,"a":{"b":{"c":5000}}}
                {"a":null,"c":5000}
                """;
        assertThat(Outcome.piping(text, "--window global --agg sum:a.b.c").rows())
                .containsExactly("321");
    }

    @Test
    void theVeryNameWinsOverAnotherLetterCase() {
        String flags = "--window global --agg sum:p";
        assertThat(Outcome.piping("P,p\n1,2\n", flags).rows()).containsExactly("2");
        assertThat(Outcome.piping("{\"P\":1,\"p\":2}\n{\"P\":1}", flags).rows()).containsExactly("2");
        Outcome.piping("AB,Ab\n1,2\n", "--window global --agg sum:ab").failsWith(1, "\"AB\" and \"Ab\"");
    }

    @Test
    void missingValuesAreCountedByColumn() {
        var outcome = Outcome.piping(
                "v,w\n1,\nNA,a\nn/a,b\nNaN,null\n ,c\n2,d\n",
                "--window global --agg count --agg avg:v --agg distinct:w");
        assertThat(outcome.rows()).containsExactly("6,1.5,4");
        assertThat(outcome.err()).contains("Missing: 4 values of \"v\", 2 values of \"w\".");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            31/01/2024        | --time-format 'd/M/yyyy'        | d/M/yyyy
            1/31/2024 9:30 PM | --time-format 'M/d/yyyy h:mm a' | M/d/yyyy h:mm a
            31.01.24 09:30:05 | --time-format 'd.M.yy H:mm:ss'  | d.M.yy H:mm:ss
            20240131          | yyyyMMdd                        | yyyyMMdd
            202401310930      | --time-format                   | yyyyMMddHHmm
            1.70669E+12       | --time-format epoch-ms          | epoch-ms
            """)
    void aDoubtfulTimeNeedsItsFormat(String time, String advice, String format) {
        String text = CLEAN.replace("2024-01-31", time);
        Outcome.piping(text, FLAGS).failsWith(1, "line 2, column \"t\": \"" + time + "\"", advice);
        assertRead(text, "--time-format", format);
    }

    @Test
    void aSpreadsheetsDayNumberIsNoEpochTime() {
        Outcome.piping("t,k,v\n45322.5,a,1\n", FLAGS).failsWith(1, "\"45322.5\"", "--time-format", "spreadsheet");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1236        | -1,5 | de
            1.236,00    | -1,5 | de
            1 236       | -1,5 | fr
            1\u202F236  | -1,5 | fr_FR.UTF-8
            1,236       | -1.5 | en
            1'236.0     | -1.5 | de-CH
            """)
    void separatorsInNumbersNeedALocale(String first, String second, String locale) {
        String text = "t,k,v\n2024-01-31,é,\"" + first + "\"\n2024-01-31,é,\"" + second + "\"\n";
        Outcome.piping(text, FLAGS).failsWith(1, "column \"v\"", "--locale");
        assertRead(text, "--locale", locale);
    }

    @Test
    void theWrongLocaleIsAnErrorButJsonNumbersHaveNone() {
        Outcome.piping(CLEAN, FLAGS + " --locale de").failsWith(1, "\"-1.5\" is not a number in --locale de");
        assertRead(FIRST.replace("1236", "\"1.236\"") + SECOND, "--locale", "de");
    }

    @Test
    void betweenSemicolonsAPointMaySeparateThousands() {
        String text = "k;v\na;1.236\na;2\n";
        String flags = "--window global --agg sum:v";
        Outcome.piping(text, flags).failsWith(1, "line 2", "\"1.236\"", "--locale en", "--locale de");
        assertThat(Outcome.piping(text, flags + " --locale de").rows()).containsExactly("1238");
        assertThat(Outcome.piping(text, flags + " --locale en").rows()).containsExactly("3.236");
        assertThat(Outcome.piping(text + "a;0.5\n", flags).rows()).containsExactly("3.736");
    }

    @Test
    void otherBytesNeedTheirEncoding() throws IOException {
        for (Charset charset : List.of(Charset.forName("windows-1252"), UTF_16, Charset.forName("UTF-16LE"))) {
            Path file = Files.writeString(folder.resolve("in"), CLEAN, charset);
            Outcome.running(FLAGS, file).failsWith(1, "--encoding");
            assertThat(Outcome.running(FLAGS, file, "--encoding", charset).rows())
                    .containsExactly(RESULT);
        }
        Outcome.piping("t\0,\0k\0,\0v\0\n\0", FLAGS).failsWith(1, "--encoding UTF-16LE");
    }

    @ParameterizedTest
    @ValueSource(strings = {"|", ":", " "})
    void anotherDelimiterNeedsItsFlag(String delimiter) {
        String text = CLEAN.replace(",", delimiter);
        Outcome.piping(text, FLAGS).failsWith(2, "--delimiter '" + delimiter + "'");
        assertRead(text, "--delimiter", delimiter);
    }

    @Test
    void theFormatCanBeStated() throws IOException {
        String text = "{id},t,k,v\n1,2024-01-31,é,1236\n2,2024-01-31,é,-1.5\n";
        Outcome.piping(text, FLAGS).failsWith(1, "not valid JSON", "--input-format csv");
        assertRead(text, "--input-format", "csv");

        Path misnamed = Files.writeString(folder.resolve("in.json"), CLEAN);
        Outcome.running(FLAGS, misnamed).failsWith(1, "--input-format csv");
        assertThat(Outcome.running(FLAGS + " --input-format csv", misnamed).rows())
                .containsExactly(RESULT);

        Outcome.piping("Started\n" + FIRST + "\n", FLAGS).failsWith(2, "--input-format json");
    }

    @Test
    void aRowOfTotalsOrUnitsNeedsAFilter() {
        Outcome.piping(CLEAN + "Total,,1234.5\n", FLAGS)
                .failsWith(1, "line 4", "totals or units", "--where 't!=Total'");
        assertRead(CLEAN + "Total,,1234.5\n", "--where", "t!=Total");
        assertRead(CLEAN + "Total,1234.5\n", "--where", "t!=Total");
        Outcome.piping("t,k,v\n,,EUR\n" + ROWS, FLAGS).failsWith(1, "line 2", "--where 't!='");
        assertRead("t,k,v\n,,EUR\n" + ROWS, "--where", "t!=");
    }

    @Test
    void withoutTimesATotalIsKnownByItsLabel() {
        String text = "k,v\na,1\nb,2\nTotal:,3\n";
        String flags = "--window global --agg sum:v";
        Outcome.piping(text, flags).failsWith(1, "line 4", "--keep-totals", "--where");
        assertThat(Outcome.piping(text, flags + " --where k!=Total:").rows()).containsExactly("3");
        assertThat(Outcome.piping(text, flags + " --keep-totals").rows()).containsExactly("6");
    }

    @Test
    void aRepeatedHeaderIsSkippedAndCounted() {
        for (String head : List.of("t,k,v\n", "\uFEFF\"T\",\"K\",\"V\"\r\n", "Sales\nt,k,v\n")) {
            String text = head + "2024-01-31,é,1236\n" + head + "2024-01-31,é,-1.5\n";
            assertRead(text);
            assertThat(Outcome.piping(text, FLAGS).err()).contains("2 rows read", "Skipped 1 repeated header.");
        }
    }

    @Test
    void aRearrangedHeaderIsAnErrorEvenWhereBadRowsAreSetAside() {
        for (String more : List.of("", " --bad-rows " + folder.resolve("bad"))) {
            Outcome.piping(CLEAN + "t,v,k\n2024-01-31,1,2\n", FLAGS + more).failsWith(1, "line 4", "columns differ");
            Outcome.piping("v,w\n1,2\nw,v\n3,4\n", "--window global --agg sum:v" + more)
                    .failsWith(1, "line 3", "columns differ");
        }
    }

    @Test
    void aKeyMayBeSpelledLikeItsColumn() {
        assertThat(Outcome.piping("k,v\nk,1\n", "--key k --window global --agg count")
                        .rows())
                .containsExactly("k,1");
    }

    @Test
    void aTitleThatPassesForTheHeaderNeedsTheHeadersLine() {
        String text = "Sales\nshop,sales\na,1\n";
        String flags = "--window global --agg sum:sales";
        Outcome.piping(text, flags).failsWith(1, "--header-line 2");
        assertThat(Outcome.piping(text, flags + " --header-line 2").rows()).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-03-10 02:30     | yyyy-MM-dd HH:mm   | 2024-03-10T03:30:00-04:00
            2024-11-03 01:30     | yyyy-MM-dd HH:mm   | 2024-11-03T01:30:00-04:00
            2024-11-03 01:30 EDT | yyyy-MM-dd HH:mm z | 2024-11-03T01:30:00-04:00
            2024-11-03 01:30 EST | yyyy-MM-dd HH:mm z | 2024-11-03T01:30:00-05:00
            2024-11-03 06:30 UTC | yyyy-MM-dd HH:mm z | 2024-11-03T01:30:00-05:00
            2024-11-03 06:30 GMT | yyyy-MM-dd HH:mm z | 2024-11-03T01:30:00-05:00
            2024-11-03 07:30 Europe/Paris | yyyy-MM-dd HH:mm z | 2024-11-03T01:30:00-05:00
            """)
    void aLocalTimeInAClockChangeTakesTheOffsetBeforeItUnlessItNamesOne(String time, String format, String start) {
        String flags = "--time t --zone America/New_York --window tumbling:1m --agg count --time-format";
        assertThat(Outcome.piping("t\n" + time, flags, format).rows())
                .singleElement()
                .asString()
                .startsWith(start);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"2024-01-31 09:30 CST", "2024-01-31 09:30 IST", "2024-01-31 09:30 AEST", "2024-07-31 09:30 EST"})
    void theNameOfAZoneMustBeThatOfTheStatedOne(String time) {
        Outcome.piping(
                        "t\n" + time,
                        "--time t --zone America/New_York --window global --agg count --time-format",
                        "yyyy-MM-dd HH:mm z")
                .failsWith(1, time, "--zone");
    }
}
