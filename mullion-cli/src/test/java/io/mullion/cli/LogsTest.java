package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs, as users have them. */
class LogsTest {
    private static final String ALL = "--window global --agg count --format csv";
    private static final String DAYS = "--time time --window calendar:day --agg count --format csv";
    private static final String ACCESS =
            "192.0.2.1 - - [05/Jan/2024:10:00:00 +0100] \"GET /a HTTP/1.1\" 200 7 \"-\" \"curl\"\n";
    private static final String SYSLOG = "^(?<time>\\w+\\s+\\d+\\s\\S+)";

    private final Workspace here;

    LogsTest(@TempDir Path folder) {
        here = new Workspace(folder);
    }

    /** Returns the values of one line's columns, with a bar after each. */
    private static String fields(String line, String columns, String... format) {
        String keys = Stream.of(columns.split(" ", -1))
                .map(column -> " --key " + column)
                .collect(Collectors.joining());
        List<String> rows = Outcome.piping(line, "--window global --agg count --format jsonl" + keys, (Object[]) format)
                .lines();
        assertThat(rows).hasSize(1);
        return Pattern.compile(":\"((?:[^\"\\\\]|\\\\.)*+)\"")
                .matcher(rows.get(0))
                .results()
                .map(value -> value.group(1).translateEscapes() + "|")
                .collect(Collectors.joining());
    }

    private static List<String> days(Outcome outcome) {
        return outcome.rows().stream().map(row -> row.replaceAll("T.*,", " ")).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            ::1 - ann [T] "GET /a?b=1 HTTP/1.1" 200 7 "http://r/" "A (b; c)" => ::1|ann|GET|/a?b=1|HTTP/1.1|200|7|http://r/|A (b; c)|
            host.example - - [T] "GET / HTTP/1.0" 304 - => host.example||GET|/|HTTP/1.0|304||||
            h - - [T] "GET / HTTP/1.0" 200 1 1532 => h||GET|/|HTTP/1.0|200|1|||
            h - - [T] "GET / HTTP/2.0" 200 1 "-" "A" "10.0.0.1" 0.003 => h||GET|/|HTTP/2.0|200|1||A|
            h - - [T] "GET / HTTP/1.1" 200 1 "-" "say \\"hi\\" \\\\" => h||GET|/|HTTP/1.1|200|1||say "hi" \\|
            h - - [T] "GET / HTTP/1.1" 200 1 "" "say \\x22hi\\x22" => h||GET|/|HTTP/1.1|200|1||say "hi"|
            h - - [T] "GET /\\xe4\\" x HTTP/1.1" 400 1 => h||GET|/\\xe4" x|HTTP/1.1|400|1|||
            h - - [T] "-" 408 - "-" "-" => h|||||408||||
            h - - [T] "" 400 0 "-" "-" => h|||||400|0|||
            h - - [T] "\\x16\\x03\\x01 \\x00 z" 400 9 "-" "-" => h|||||400|9|||
            h - - [T] "HELLO there you" 400 9 => h|||||400|9|||
            h - - [T] "GET /old" 200 9 => h||GET|/old||200|9|||
            h - Ann Lee [T] "M-SEARCH * HTTP/1.1" 401 9 => h|Ann Lee|M-SEARCH|*|HTTP/1.1|401|9|||
            h id "" [T] "GET /é HTTP/1.1" 401 9 => h||GET|/é|HTTP/1.1|401|9|||
            """)
    void anAccessLogHasItsColumns(String line, String expected) {
        assertThat(fields(line, "client user method path protocol status bytes referer agent", "--pattern", "combined"))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "example.com:80 h - - [T] \"GET / HTTP/1.1\" 200 1",
                "h - - - [T] \"GET / HTTP/1.1\" 200 1",
                "10.0.0.1, 10.0.0.2 - - [T] \"GET / HTTP/1.1\" 200 1",
                "h - - [T] \"GET / HTTP/1.1\" 200 1 \"-\" \"Mozi",
                "h - - [T] \"GET / HTTP/1.1\" 200",
                "h - - [T] \"GET / HTTP/1.1\" OK 1",
                "h - - [T",
                "h"
            })
    void aLineInAnotherLayoutIsNotMisread(String line) {
        Outcome.piping(ACCESS + line, ALL + " --pattern combined")
                .failsWith(1, "line 2", "does not match --pattern combined", "--skip-unmatched", "--bad-rows");
    }

    @Test
    void theTimeOfAnAccessLogNeedsNoFormatAndADashIsNoBytes() {
        String log = "\uFEFF" + ACCESS + ACCESS.replace(" 7 ", " - ") + "\n\uFEFF" + ACCESS.replace("+0100", "-0030");
        Outcome outcome = Outcome.piping(
                log.replace("\n", "\r\n"),
                "--pattern combined --time time --key client --window tumbling:1s --agg avg:bytes --format csv");
        assertThat(outcome.rows())
                .containsExactly(
                        "192.0.2.1,2024-01-05T09:00:00Z,2024-01-05T09:00:01Z,7",
                        "192.0.2.1,2024-01-05T10:30:00Z,2024-01-05T10:30:01Z,7");
        assertThat(outcome.err()).contains("3 rows read", "Missing: 1 value of \"bytes\"");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            (?<a_1>\\w+) (?P<b.c>\\w+) => x y => x|y|
            (?<a_1>x)?(?<b.c>y) => zy => |y|
            (?P<a_1>.)(?P=a_1)(?<b.c>.)\\k<b.c> => abbccd => b|c|
            (?<=\\[)(?<a_1>[^]]+)](?<!x)(?<b.c>[(?<z>]+) => [p q](?< => p q|(?<|
            \\Q(?<z>\\E(?<a_1>.)\\(?<z>(?<b.c>.) => (?<z>1<z>2 => 1|2|
            (?<a_1>[[:digit:]]+)(?<b.c>[^[:space:][:xdigit:]]+) => 12xyab => 12|xy|
            (?x) (?<a_1>.) (?<b.c>.) # [(?<z>.) => 😀é => 😀|é|
            """)
    void eachNamedGroupIsAColumn(String pattern, String line, String expected) {
        assertThat(fields(line, "a_1 b.c", "--pattern", pattern)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            --pattern (?<a>.)(?P<b_c>.) --key d => --pattern has no column "d". Its columns are "a", "b_c".
            --pattern combined --key url => "client", "user", "time", "method", "path", "protocol", "status", "bytes", "referer", "agent"
            --pattern nginx --key path => or use --pattern combined
            --pattern (?<a>. => is not a regular expression (Unclosed group)
            --pattern (?<a>.)(?<a>.) => two groups named "a"
            --pattern (?P=a) => before any group has that name
            --pattern (?x-s)#(?<a>.) => inside a comment
            --pattern= => --pattern is empty
            --pattern . --input-format csv => --input-format does not apply
            --input-format logfmt --columns a => --columns does not apply
            --skip-unmatched => --skip-unmatched is for logs
            --year 2024 => Name its column with --time
            --year 24 --time t => four digits
            --year 2024 --time t --time-format d/M/yy => --year does not apply
            --time t --time-format MM-dd => give it with --year
            """)
    void flagsThatCannotWorkAreRefused(String flags, String message) {
        Outcome.piping(ACCESS, ALL + " " + flags).failsWith(2, message);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '`', textBlock = """
            a=1 b="x y=2" => 1|x y=2|
            b="say \\"hi\\"\\n\\u00e9\\\\" a=/p?q=1&r="s" => /p?q=1&r="s"|say "hi"\\né\\|
            a="C:\\dir" b="" => C:\\dir||
            a c=1 b => true|true|
            a= b=2 ab=3 => |2|
            A=1 a=2 A=3 B=4 => 2|4|
            a=1 a="1" c=1 c=2 "b"=5 => 1|5|
            a=1 and, so on! =3 b=2 => 1|2|
            """)
    void logfmtHasQuotesEscapesAndBareKeys(String line, String expected) {
        assertThat(fields(line, "a b", "--input-format", "logfmt")).isEqualTo(expected.replace("\\né", "\né"));
    }

    @Test
    void logfmtTellsAbsentFieldsFromWrongNamesAndFromOtherLines() {
        String log = "k=a v=1\nk=a\nv=4\npanic: bad id=5\n\tat a.B(c=1)\nplain words\nk=\"open v=9\n";
        String flags = "--input-format logfmt --window global --format csv --key k --agg sum:";
        Outcome outcome = Outcome.piping(log, flags + "v --skip-unmatched");
        assertThat(outcome.rows()).containsExactlyInAnyOrder("a,1", ",4");
        assertThat(outcome.err()).contains("3 rows read", "Skipped 4 unmatched lines.", "Missing: 1 value");
        Outcome.piping(log, flags + "v").failsWith(1, "line 4", "is not logfmt");
        Outcome.piping(log, flags + "w --skip-unmatched").failsWith(2, "No row has the field \"w\"", "\"k\", \"v\"");
        Outcome.piping("k=a v=1 v=2\n", flags + "v").failsWith(1, "column \"v\"", "two values");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            Jan  5|Feb 28|Nov 30|Dec 31|Jan  1|Feb 29 => 2023-01-05 1|2023-02-28 1|2023-11-30 1|2023-12-31 1|2024-01-01 1|2024-02-29 1
            Dec 31|Jan  1|Dec 31|Jan 01|Jan 1 => 2023-12-31 2|2024-01-01 3
            Jan  1|Dec 31|Jan  1 => 2022-12-31 1|2023-01-01 2
            Oct  1|Feb  1|Oct  1|Feb  1 => 2023-10-01 2|2024-02-01 2
            Jul  1|Dec  1|May  1|Oct  1|March 1 => 2023-07-01 1|2023-12-01 1|2024-05-01 1|2024-10-01 1|2025-03-01 1
            """)
    void aLogRunsOnFromItsFirstYear(String dates, String expected) {
        String log = dates.replace("|", " 10:00:00 h\n") + " 10:00:00 h\n";
        String flags = DAYS + " --year 2023 --pattern ";
        String[] days = expected.split("\\|", -1);
        assertThat(days(Outcome.piping(log, flags + SYSLOG))).containsExactly(days);
        assertThat(days(Outcome.piping(log, flags + SYSLOG, "--time-format", "MMM d HH:mm:ss")))
                .containsExactly(days);
        assertThat(days(Outcome.piping(log, flags + "^(?<time>\\w+\\s+\\d+)\\s(?<clock>\\S+) --time clock")))
                .containsExactly(days);
    }

    @Test
    void aYearThatIsAbsentOrLacksTheDayIsNamed() {
        String log = "Feb 29 10:00:00 h\n";
        Outcome.piping(log, DAYS + " --pattern " + SYSLOG).failsWith(1, "has no year", "--year");
        Outcome.piping(log, DAYS + " --year 2023 --pattern " + SYSLOG).failsWith(1, "not a day of 2023", "--year");
        Outcome.piping("time\nFeb 29 10:00:00\n", DAYS).failsWith(1, "has no year", "--year");
        assertThat(days(Outcome.piping("time\nFeb 29 10:00:00\n2020-01-01\n", DAYS + " --year 2024")))
                .containsExactly("2020-01-01 1", "2024-02-29 1");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
            2024-01-05 10:00:00,123 => 2024-01-05T10:00:00.123Z
            Jan  5 10:00:00.123456 => 2021-01-05T10:00:00.123Z
            5 jan 10:00 +0100 => 2021-01-05T09:00:00Z
            Fri Jan 05 10:00:00.123456 2024 => 2024-01-05T10:00:00.123Z
            Fri Jan  5 10:00:00 UTC 2024 => 2024-01-05T10:00:00Z
            31/Dec/2016:23:59:60 +0000 => 2016-12-31T23:59:59.999Z
            """)
    void theTimesOfLogsNeedNoFormat(String time, String expected) {
        assertThat(Outcome.piping(
                                time,
                                "--pattern (?<t>.+) --time t --year 2021 --window tumbling:1ms --agg count --format csv")
                        .rows())
                .singleElement()
                .asString()
                .startsWith(expected + ",");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    @Timeout(120)
    void aLinePastABoundIsABadRowAndNeverAnUnmatchedOne(int threads) throws IOException {
        String good = "ab!\n".repeat(20_000);
        String slow = "c".repeat(60) + "\n";
        Files.writeString(
                here.path("in"),
                good + "a".repeat(49_000) + "!\n" + good + "b".repeat(60_000) + "!\n" + slow + "x".repeat(60_000) + "\n"
                        + good);
        Outcome outcome = here.run("@in --pattern ^(?:(a|b)*|(?:c*){20})! --skip-unmatched --bad-rows @bad --threads "
                + threads + " " + ALL);
        assertThat(outcome.rows()).containsExactly("60001");
        assertThat(outcome.err()).contains("Skipped 1 unmatched line.", "Set aside 2 bad rows");
        List<String> bad = Files.readAllLines(here.path("bad"));
        assertThat(bad.get(1)).contains("line 40002", "50,000 characters");
        assertThat(bad.get(2)).contains("line 40003", "too many steps");
        assertThat(Outcome.piping("a".repeat(1_000_000) + "!", ALL + " --pattern ^(?:a|b)*+!")
                        .rows())
                .containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "::1 - - [05/Jan/2024:10:00:00 +0000] \"GET /a,b HTTP/1.1\" 200 7 \"-\" \"A (KHTML, like Gecko)\"",
                "Jan  5 10:00:00 host sshd[1]: Accepted, at last",
                "2024-01-05T10:00:00.123456+00:00 host sshd[1]: Accepted",
                "2024-01-05 10:00:00,123 INFO  [main] a.B - Started; good",
                "2024-01-05T10:00:00.123Z  WARN 1 --- [main] a.B : Slow",
                "[2024-01-05 10:00:00,123] ERROR Lost, again (a.B)",
                "2024-01-05 10:00:00 [main] DEBUG a.B - \"x\" y",
                "2024/01/05 10:00:00 listening on port 80",
                "time=\"2024-01-05T10:00:00Z\" level=info msg=\"a, b\""
            })
    void aRawLogGetsAdviceThatReadsIt(String line) throws IOException {
        String log = (line + "\n").repeat(3);
        Outcome.piping(log, ALL).failsWith(2, "looks like", "--input-format csv");
        Files.writeString(here.path("in"), log);
        here.run("@in --once --out-of-order 1s " + DAYS + Workspace.CHECKPOINTS).failsWith(2, "looks like");
        Outcome refused = Outcome.piping(log, DAYS);
        refused.failsWith(2, "looks like");
        List<String> advised = new ArrayList<>();
        Matcher flag = Pattern.compile("(--[a-z-]+)(?: '([^']*)'| (?!and )(\\w+))?")
                .matcher(refused.err().substring(0, refused.err().indexOf(" to read it")));
        while (flag.find()) {
            String value = flag.group(flag.group(2) != null ? 2 : 3);
            advised.add(flag.group(1) + (value == null ? "" : "=" + value.replace("YEAR", "2024")));
        }
        assertThat(days(Outcome.piping(log, DAYS, advised.toArray()))).containsExactly("2024-01-05 3");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024/03/04 09:00:00 [error] 12#12: *1 open() failed, client: 1.2.3.4, server: x",
                "[Mon Mar 04 09:00:00.123 2024] [core:error] [pid 1] AH00037: Symbolic link not allowed",
                "example.com:443 1.2.3.4 - - [04/Mar/2024:09:00:00 +0000] \"GET / HTTP/1.1\" 200 1",
                "I0304 09:00:00.123456       1 main.go:12] Starting",
                "17/06/09 20:10:40 INFO executor.Backend: Registered",
                "081109 203615 148 INFO dfs.DataNode: Terminating",
                "[    0.000000] Linux version 5.4",
                "WARNING:root:slow"
            })
    void theFirstLineOfALogOfAnotherKindIsNoHeader(String line) {
        Outcome.piping(line + "\n" + line + "!\n", ALL).failsWith(2, "looks like a log", "--pattern");
    }

    @Test
    void tablesThatResembleLogsAreStillRead() {
        for (String header : List.of(
                "2024-01-05 10:00:00,2024-01-05 11:00:00",
                "2024-01-05 10:00:00 UTC;2024-01-05 11:00:00 UTC",
                "k=1, k=2, k=3",
                "k=1\tk=2",
                "x=1 y=1 z=1,x=2 y=2 z=2",
                "Jan 5,INFO,ERROR count",
                "Mon Mar 04 09:00:00 UTC 2024,Mon Mar 04 10:00:00 UTC 2024",
                "at 09:00:00,the mean of all",
                "level INFO")) {
            assertThat(Outcome.piping(header + "\n1\n".replace("1", header.replaceAll("[^,;\t]+", "1")), ALL)
                            .rows())
                    .as(header)
                    .containsExactly("1");
        }
        String preamble = "2024-01-05 10:00:00 INFO Export started\n" + "2024-01-05 10:00:01 INFO Working\n".repeat(29);
        assertThat(days(Outcome.piping(preamble + "time,v\n2024-01-06,1\n", DAYS)))
                .containsExactly("2024-01-06 1");
        assertThat(Outcome.piping(preamble, ALL + " --input-format csv").rows()).containsExactly("29");
    }

    /** Lines of 64 characters end exactly where each buffer does. */
    @Test
    void aLongLogAboveAHeaderIsATitle() throws IOException {
        String line = String.format(Locale.ROOT, "%-63s\n", "2024-01-05 10:00:00 INFO Working");
        Files.writeString(here.path("in"), line.repeat(900) + "time,v\n2024-01-06,1\n2024-01-08,1\n");
        assertThat(days(here.run("@in " + DAYS))).containsExactly("2024-01-06 1", "2024-01-08 1");
        assertThat(days(here.run("@in --once --out-of-order 0s " + DAYS + Workspace.CHECKPOINTS)))
                .containsExactly("2024-01-06 1");
    }

    @Test
    @Timeout(60)
    void aRawLogOnAnOpenPipeIsRefusedAtOnce() throws Exception {
        try (var run = new Command(here, "- --out-of-order 1s " + DAYS)) {
            run.write(ACCESS.repeat(10));
            run.outcome().failsWith(2, "--pattern combined");
        }
    }

    @Test
    void lateLinesAreWrittenAsTheyCameAlsoFromCompressedFiles() throws IOException {
        String late = ACCESS.replace("05/Jan", "03/Jan").replace("curl", "a \\\"b\\\"");
        try (var packed = new GZIPOutputStream(Files.newOutputStream(here.path("access.log.2.gz")))) {
            packed.write((ACCESS.repeat(3000) + late + ACCESS.repeat(3000)).getBytes(UTF_8));
        }
        assertThat(days(here.run("@access.log.2.gz --pattern combined --out-of-order 1s --late-output @late " + DAYS)))
                .containsExactly("2024-01-05 6000");
        assertThat(here.path("late")).hasContent(late);
    }

    /** Each day has ten lines and a stack trace, and the log is cut at any byte. */
    @ParameterizedTest
    @ValueSource(strings = {"--pattern ^time=.(?<time>[^\"]+)", "--input-format logfmt"})
    void runsOnAGrowingLogKeepItsYearItsLineNumbersAndItsCounts(String format) throws IOException {
        var log = new StringBuilder();
        List<String> expected = new ArrayList<>();
        LocalDate first = LocalDate.of(2023, 11, 1);
        for (int i = 0; i < 150; i++) {
            LocalDate day = first.plusDays(i);
            log.append((DateTimeFormatter.ofPattern("'time=\"'MMM ppd' 10:00:00\"'", Locale.US)
                                    .format(day) + "\r\n")
                    .repeat(10));
            log.append("Oops: é\r\n\tat a.B\r\n\r\n");
            expected.add(day + " 10");
        }
        byte[] bytes = (log + "time=\"never\"\r\n").getBytes(UTF_8);
        var random = new Random(5);
        String flags = "@in --year 2023 --skip-unmatched --bad-rows @bad --out-of-order 0s --output @out --once "
                + format + " " + DAYS + Workspace.CHECKPOINTS;
        String summary = "";
        for (int at = 0; at < bytes.length; ) {
            int to = Math.min(bytes.length, at + 1 + random.nextInt(random.nextBoolean() ? 40 : 12_000));
            Files.write(
                    here.path("in"),
                    Arrays.copyOfRange(bytes, at, to),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
            Outcome outcome = here.run(flags);
            assertThat(outcome.status()).as(outcome.err()).isZero();
            summary = outcome.err();
            at = to;
        }
        assertThat(days(new Outcome(0, Files.readString(here.path("out")), ""))).isEqualTo(expected.subList(0, 149));
        assertThat(summary).contains("1,501 rows read", "Skipped 300 unmatched lines.");
        assertThat(here.path("bad")).content().contains("line 1951");
        here.run(flags.replace("2023", "2024").replace("--skip-unmatched", ""))
                .failsWith(2, "that run had --year 2023", "that run had --skip-unmatched");
    }

    @Test
    void aStoppedRunOnAWholeLogEndsAsAnUnbrokenOne() throws IOException {
        Files.writeString(
                here.path("in"), "Dec 31 10:00:00\nOops\n".repeat(500) + "Jan  1 10:00:00\nOops\n".repeat(500));
        String flags =
                "@in --year 2023 --skip-unmatched --out-of-order 0s --output @out --pattern " + SYSLOG + " " + DAYS;
        Workspace.Unbroken unbroken = here.unbroken(flags);
        assertThat(unbroken.err()).contains("Skipped 1,000 unmatched lines.");
        assertThat(here.run(flags + Workspace.CHECKPOINTS, Workspace.after(700)).status())
                .isNotZero();
        assertThat(here.command("inspect @ck").out()).contains("--pattern", "--year 2023", "--skip-unmatched");
        here.assertEndedAs(unbroken, here.run(flags + Workspace.CHECKPOINTS));
        assertThat(here.run(flags + Workspace.CHECKPOINTS).err()).contains("Skipped 1,000 unmatched lines.");
    }
}
