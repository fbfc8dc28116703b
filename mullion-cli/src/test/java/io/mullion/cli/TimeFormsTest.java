package io.mullion.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The ways in which a time may be written, with a pattern and without. */
class TimeFormsTest {
    private static Outcome read(String text, String format, String... flags) {
        List<String> more = new ArrayList<>(List.of(flags));
        if (format != null) {
            more.addAll(List.of("--time-format", format));
        }
        return Outcome.piping("t\n\"" + text + "\"\n", "--time t --window tumbling:1ms --agg count", more.toArray());
    }

    private static Instant timeOf(Outcome outcome) {
        return OffsetDateTime.parse(outcome.rows().get(0).split(",", -1)[0]).toInstant();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            2024-01-31T09:30:00+01:00[Europe/Paris]    |                            | 2024-01-31T08:30:00Z
            2024-01-31T09:30Z[UTC]                     |                            | 2024-01-31T09:30:00Z
            2024-01-31 08:45:10.5 +0000 UTC            |                            | 2024-01-31T08:45:10.500Z
            2024-01-31 09:30:00 -0600 CST              |                            | 2024-01-31T15:30:00Z
            2024-01-31 09:30:00 +0300 +03              |                            | 2024-01-31T06:30:00Z
            Wed Jan 31 2024 09:30:00 GMT+0100 (Paris)  |                            | 2024-01-31T08:30:00Z
            Wed, 31 Jan 2024 09:30:00 -0800 (PST)      |                            | 2024-01-31T17:30:00Z
            1880-01-01T00:00:00-04:56:02               |                            | 1880-01-01T04:56:02Z
            2024-W05-3                                 |                            | 2024-01-31T00:00:00Z
            2020W537T0930Z                             |                            | 2021-01-03T09:30:00Z
            2025-W01                                   |                            | 2024-12-30T00:00:00Z
            2024-02                                    |                            | 2024-02-01T00:00:00Z
            Sept 2024                                  |                            | 2024-09-01T00:00:00Z
            2024-02                                    | yyyy-MM                    | 2024-02-01T00:00:00Z
            202402                                     | yyyyMM                     | 2024-02-01T00:00:00Z
            Feb-98                                     | MMM-yy                     | 1998-02-01T00:00:00Z
            2024                                       | yyyy                       | 2024-01-01T00:00:00Z
            2024-Q3                                    | yyyy-'Q'Q                  | 2024-07-01T00:00:00Z
            12/31/68                                   | M/d/yy                     | 2068-12-31T00:00:00Z
            12/31/69                                   | M/d/yy                     | 1969-12-31T00:00:00Z
            981231                                     | uuMMdd                     | 1998-12-31T00:00:00Z
            31/12/98                                   | d/M/y                      | 1998-12-31T00:00:00Z
            31/12/1898                                 | d/M/y                      | 1898-12-31T00:00:00Z
            03 Sept 24                                 | dd MMM yy                  | 2024-09-03T00:00:00Z
            03SEPT2024                                 | ddMMMyyyy                  | 2024-09-03T00:00:00Z
            Tues, Sept. 3, 2024                        | EEE, MMM d, yyyy           | 2024-09-03T00:00:00Z
            3.Sep.2024                                 | d.MMMM.yyyy                | 2024-09-03T00:00:00Z
            Jan  5 2024                                | MMM d yyyy                 | 2024-01-05T00:00:00Z
            Jan  5 2024                                | MMM ppd yyyy               | 2024-01-05T00:00:00Z
            3/1/2024 9:05                              | dd/MM/yyyy HH:mm           | 2024-01-03T09:05:00Z
            4/9/2024, 9:40:10\u202fPM                  | M/d/yyyy, h:mm:ss a        | 2024-04-09T21:40:10Z
            4/9/2024 9:40pm                            | M/d/yyyy h:mm a            | 2024-04-09T21:40:00Z
            4/9/2024 9:40 p.m.                         | M/d/yyyy h:mm\u202fa       | 2024-04-09T21:40:00Z
            31/12/2024 24:00                           | dd/MM/yyyy HH:mm           | 2025-01-01T00:00:00Z
            20241231240000                             | yyyyMMddHHmmss             | 2025-01-01T00:00:00Z
            31/12/2016 23:59:60                        | dd/MM/yyyy HH:mm:ss        | 2016-12-31T23:59:59.999Z
            31/12/2024 09:30:00.25                     | dd/MM/yyyy HH:mm:ss        | 2024-12-31T09:30:00.250Z
            31/12/2024 09:30:00.25                     | dd/MM/yyyy HH:mm:ss.SSS    | 2024-12-31T09:30:00.250Z
            20241231093000250                          | yyyyMMddHHmmssSSS          | 2024-12-31T09:30:00.250Z
            31/12/2024 09:30 +0530                     | dd/MM/yyyy HH:mm XXX       | 2024-12-31T04:00:00Z
            31/12/2024 09:30+05:30                     | dd/MM/yyyy HH:mm Z         | 2024-12-31T04:00:00Z
            31/12/2024 09:30 Z                         | dd/MM/yyyy HH:mm Z         | 2024-12-31T09:30:00Z
            31/12/2024 09:30 +01 CET                   | dd/MM/yyyy HH:mm X         | 2024-12-31T08:30:00Z
            31/12/2024 09:30 +0800 SGT                 | dd/MM/yyyy HH:mm Z z       | 2024-12-31T01:30:00Z
            45322                                      | excel                      | 2024-01-31T00:00:00Z
            45322.5                                    | excel                      | 2024-01-31T12:00:00Z
            45322.33333                                | excel                      | 2024-01-31T08:00:00Z
            45322.3958333333                           | excel                      | 2024-01-31T09:30:00Z
            45322.5000028935                           | excel                      | 2024-01-31T12:00:00.250Z
            61                                         | excel                      | 1900-03-01T00:00:00Z
            """)
    void reads(String text, String format, Instant expected) {
        assertThat(timeOf(read(text, format))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-01-31T09:30:00[Europe/Paris] |
            2024-01-31 CET                    |
            2024-01-31T09:30+01:00:60         |
            2024-W53-1                        |
            2024-W05-8                        |
            2024-13                           |
            2024-13                           | yyyy-MM
            30/02/2024 24:00                  | dd/MM/yyyy HH:mm
            28/02/2024 24:01                  | dd/MM/yyyy HH:mm
            28/02/2024 24:00:00.5             | dd/MM/yyyy HH:mm:ss
            28/02/2024 24:00 x                | dd/MM/yyyy HH:mm
            28/02/2024 09:00                  | dd/MM/yyyy HH:mm XXX
            28/02/24                          | dd/MM/yyyy
            Mon 3 Sept 2024                   | EEE d MMM yyyy
            3 Septic 2024                     | d MMM yyyy
            60                                | excel
            1700000000                        | excel
            2024-01-31                        | excel
            """)
    void refuses(String text, String format) {
        read(text, format).failsWith(1, "line 2", text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dd/mm/yyyy HH:MM", "yyyy-mm-dd HH:MM:ss", "yyyy-MM-dd HH:MM", "yyyymmddHHMM", "yyyy-mm"})
    void refusesMonthsForMinutes(String pattern) {
        read("", pattern).failsWith(2, "--time-format", "write MM for the month and mm for the minute");
    }

    @ParameterizedTest
    @ValueSource(strings = {"YYYY-MM", "YYYY", "yyyy-dd", "yyyy-MM HH:mm", "MM"})
    void refusesAPatternWithAHoleInItsDate(String pattern) {
        read("", pattern).failsWith(2, "gives no whole date");
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "en-GB", "en-AU", "en-CA", "en-IN", "en-NZ"})
    void englishIsReadAlikeInEveryRegion(String locale) {
        for (String month : List.of("Sep", "Sept", "Sep.", "September")) {
            assertThat(timeOf(read("2 " + month + " 24 1:00 PM", "d MMM yy h:mm a", "--locale", locale)))
                    .isEqualTo("2024-09-02T13:00:00Z");
        }
        assertThat(timeOf(read("02-Jun-24", "dd-MMM-yy", "--locale", locale))).isEqualTo("2024-06-02T00:00:00Z");
    }

    @Test
    void otherLanguagesKeepTheirMonths() {
        assertThat(timeOf(read("3. März 98", "d. MMMM yy", "--locale", "de"))).isEqualTo("1998-03-03T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SGT                   | Asia/Singapore    | 2024-01-31T04:00:00Z
            WIB                   | Asia/Jakarta      | 2024-01-31T05:00:00Z
            BRT                   | America/Sao_Paulo | 2024-01-31T15:00:00Z
            IST                   | Asia/Kolkata      | 2024-01-31T06:30:00Z
            IST                   | Asia/Tel_Aviv     | 2024-01-31T10:00:00Z
            CST                   | Asia/Shanghai     | 2024-01-31T04:00:00Z
            CST                   | America/Chicago   | 2024-01-31T18:00:00Z
            GMT                   | Asia/Singapore    | 2024-01-31T12:00:00Z
            Eastern Standard Time | America/New_York  | 2024-01-31T17:00:00Z
            """)
    void readsTheNameOfTheZone(String name, String zone, Instant expected) {
        assertThat(timeOf(read(
                        "31/1/2024 12:00 " + name,
                        "d/M/yyyy H:mm " + (name.length() > 5 ? "zzzz" : "z"),
                        "--zone",
                        zone)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"SGT,UTC", "IST,Europe/Paris", "CST,America/New_York", "EDT,America/New_York"})
    void refusesANameThatTheZoneDoesNotHaveThen(String name, String zone) {
        read("31/1/2024 12:00 " + name, "d/M/yyyy H:mm z", "--zone", zone).failsWith(1, "--zone");
    }

    @Test
    void dayNumbersAreLocalAndFollowTheLocale() {
        assertThat(timeOf(read("45322,5", "excel", "--locale", "de", "--zone", "Europe/Berlin")))
                .isEqualTo("2024-01-31T11:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-11-03 %s        |                    | 2
            3 Nov 2024 %s        |                    | 2
            3.11.2024 %s         | d.M.yyyy H:mm      | 2
            2024-11-03 %s-04:00  |                    | 0
            3.11.2024 %s -04     | d.M.yyyy H:mm X    | 0
            2024-11-04 %s        |                    | 0
            """)
    void countsTimesInARepeatedHour(String form, String format, int count) {
        var text = new StringBuilder("t,k\n");
        for (String time : List.of("00:59", "01:00", "01:59", "02:00")) {
            text.append(form.replace("%s", time)).append(",a\n");
        }
        text.append(form.replace("%s", "01:30")).append(",b\n");
        Outcome outcome = Outcome.piping(
                text.toString(),
                "--time t --zone America/New_York --where k=a --where t>2020-01-01 --window calendar:year --agg count",
                format == null ? new Object[0] : new Object[] {"--time-format", format});
        assertThat(outcome.rows()).singleElement().asString().endsWith(",4");
        assertThat(outcome.err().lines().filter(line -> line.startsWith("WARNING")))
                .hasSize(Math.min(count, 1))
                .allMatch(line -> line.contains("America/New_York")
                        && line.contains(count + " rows with a local time that happened twice"));
    }
}
