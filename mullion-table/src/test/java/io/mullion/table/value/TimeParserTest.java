package io.mullion.table.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.table.error.BadValueException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeParserTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    private final TimeParser auto = new TimeParser(TimeFormat.of(null), NEW_YORK, null);

    /** Digits on both sides would show a read beyond the field. */
    private static Instant parse(TimeParser parser, String text) {
        return Instant.ofEpochMilli(parser.parse(("9" + text + "9").toCharArray(), 1, 1 + text.length()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-01-31                    | 2024-01-31T05:00:00Z
            2024-07-31 09:30              | 2024-07-31T13:30:00Z
            2024-01-31T09:30:00,5+0100    | 2024-01-31T08:30:00.500Z
            2024-01-31 09:30:00.123999-03 | 2024-01-31T12:30:00.123Z
            2024-01-31 09:30:00 UTC       | 2024-01-31T09:30:00Z
            20240131T093000Z              | 2024-01-31T09:30:00Z
            2024-01-31T24:00:00Z          | 2024-02-01T00:00:00Z
            2016-12-31T23:59:60Z          | 2016-12-31T23:59:59.999Z
            2024-03-10 02:30              | 2024-03-10T07:30:00Z
            2024-11-03 01:30              | 2024-11-03T05:30:00Z
            2024/01/31                    | 2024-01-31T05:00:00Z
            2024/1/3 9:30:05.25 +0100     | 2024-01-03T08:30:05.250Z
            2024-1-31                     | 2024-01-31T05:00:00Z
            2024-01-31 09:30 PM           | 2024-02-01T02:30:00Z
            31 Jan 2024                   | 2024-01-31T05:00:00Z
            1-SEPT-2024 12:05 am          | 2024-09-01T04:05:00Z
            January 31, 2024, 12:05 PM    | 2024-01-31T17:05:00Z
            Wed, 31 Jan 2024 09:30:00 GMT | 2024-01-31T09:30:00Z
            31/Jan/2024:09:30:00 -0200    | 2024-01-31T11:30:00Z
            1700000000250999              | 2023-11-14T22:13:20.250Z
            1700000000250999999           | 2023-11-14T22:13:20.250Z
            1.70000000025e9               | 2023-11-14T22:13:20.250Z
            1700000000                    | 2023-11-14T22:13:20Z
            1700000000.25                 | 2023-11-14T22:13:20.250Z
            1700000000250                 | 2023-11-14T22:13:20.250Z
            """)
    void reads(String text, Instant expected) {
        assertThat(parse(auto, text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "NA",
                "2024",
                "45322.5",
                "20240131",
                "202401310930",
                "20240131093000",
                "17000000000000000",
                "1.70669E+12",
                "01/02/2024",
                "31.01.2024",
                "31 Jan 24",
                "31 Foo 2024",
                "30 Feb 2024",
                "2024/01-31",
                "-1700000000",
                "2023-02-29",
                "2024-31-01",
                "31-01-2024",
                "2024-01-31T",
                "2024-01-31Z",
                "2024-01-31T25:00",
                "2024-01-31T09:60",
                "2024-01-31 13:30 PM",
                "2024-01-31 09:30 EST",
                "2024-01-31T09:30:00.",
                "2024-01-31T09:30+19",
                "2024-01-31T09:30Zx",
                "1e999999999"
            })
    void refuses(String text) {
        assertThatThrownBy(() -> parse(auto, text)).isInstanceOf(BadValueException.class);
    }

    @Test
    void aStatedUnitAppliesToAnyNumber() {
        var seconds = new TimeParser(TimeFormat.of("epoch-s"), NEW_YORK, null);
        assertThat(parse(seconds, "-1.0005")).isEqualTo(Instant.ofEpochMilli(-1001));
        assertThat(parse(new TimeParser(TimeFormat.of("epoch-ms"), NEW_YORK, null), "7"))
                .isEqualTo(Instant.ofEpochMilli(7));
        assertThatThrownBy(() -> parse(seconds, "1700000000000")).hasMessageContaining("unit");
    }

    @Test
    void agreesWithJavaTimeBothWays() {
        var random = new Random(1);
        var printer = new TimePrinter(NEW_YORK);
        for (int i = 0; i < 20_000; i++) {
            long step = new long[] {1, 1000, 60_000}[i % 3];
            Instant time = Instant.ofEpochMilli(random.nextLong(-5_000_000_000_000L, 5_000_000_000_000L) / step * step);
            OffsetDateTime written = time.atOffset(ZoneOffset.ofTotalSeconds(900 * random.nextInt(-72, 73)));
            assertThat(parse(auto, written.toString())).as("%s", written).isEqualTo(time);
            assertThat(parse(auto, written.toLocalDateTime().toString()))
                    .isEqualTo(written.toLocalDateTime().atZone(NEW_YORK).toInstant());
            assertThat(OffsetDateTime.parse(printer.print(time.toEpochMilli())).toInstant())
                    .isEqualTo(time);
        }
    }

    @Test
    void aTimeIsReadAlikeAfterOneThatDiffersInOneCharacter() {
        for (String first : List.of(
                "2024-03-10T01:59:58.123Z",
                "2024-03-10T24:00:00.000Z",
                "2024-03-10 01:59:58.123+01:00",
                "2024-03-10T01:59:58.1234Z",
                "2024-03-10T01:59:58.1234")) {
            for (int at = 0; at < first.length(); at++) {
                for (char c : "0269:.-Zx".toCharArray()) {
                    String second = first.substring(0, at) + c + first.substring(at + 1);
                    var warm = new TimeParser(TimeFormat.of(null), NEW_YORK, null);
                    outcome(warm, first);
                    assertThat(outcome(warm, second))
                            .as(second)
                            .isEqualTo(outcome(new TimeParser(TimeFormat.of(null), NEW_YORK, null), second));
                }
            }
        }
    }

    private static Object outcome(TimeParser parser, String text) {
        try {
            return parser.parse(text.toCharArray(), 0, text.length());
        } catch (BadValueException e) {
            return e.getMessage();
        }
    }

    /** In lower case the same times take the general way. */
    @Test
    void theTimesOfAccessLogsAndSyslogAreThoseThatJavaWrote() {
        var random = new Random(1);
        var access = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.US);
        var syslog = DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.US);
        for (int i = 0; i < 2000; i++) {
            var offset = ZoneOffset.ofTotalSeconds(900 * (random.nextInt(97) - 48));
            var time = Instant.ofEpochSecond(random.nextLong(4_000_000_000L)).atOffset(offset);
            var parser = new TimeParser(TimeFormat.of(null, time.getYear()), offset, null);
            for (String text : List.of(access.format(time), syslog.format(time))) {
                for (String spelling : List.of(text, text.toLowerCase(Locale.ROOT))) {
                    assertThat(parser.parse(spelling.toCharArray(), 0, spelling.length()))
                            .as(spelling)
                            .isEqualTo(time.toInstant().toEpochMilli());
                }
            }
        }
    }
}
