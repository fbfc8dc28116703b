package io.mullion.cli.spec;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.cli.Mutations;
import io.mullion.table.error.BadValueException;
import io.mullion.table.error.Text;
import io.mullion.table.error.UsageException;
import io.mullion.table.spec.AggSpec;
import io.mullion.table.spec.Condition;
import io.mullion.table.value.Decimal;
import io.mullion.table.value.LocalNumbers;
import io.mullion.table.value.TimeFormat;
import io.mullion.table.value.TimeParser;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.NumberFormat;
import java.text.ParsePosition;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Each parser gives a value or a complaint, and nothing else. Where the JDK reads the same text, the values agree. */
class ParserFuzzTest {
    private static final int TEXTS = 5000;
    private static final ZoneId ZONE = ZoneId.of("America/New_York");

    private static void fuzz(Class<?> refusal, Consumer<String> parser, String... samples) {
        int refused = 0;
        for (String text : Mutations.of(TEXTS, samples)) {
            try {
                parser.accept(text);
            } catch (RuntimeException | AssertionError e) {
                if (!refusal.isInstance(e)
                        || !e.getMessage().matches("(?s)(is|has|names|gives|cannot|--[a-z-]+) .{10,}")) {
                    throw new AssertionError("On \"" + Text.escape(text) + "\": " + e, e);
                }
                refused++;
            }
        }
        assertThat(refused).as("both outcomes are met").isBetween(20, TEXTS - 20);
    }

    /** Where the field is the whole buffer, a read beyond it throws. */
    private static long parse(TimeParser parser, String text) {
        long time = parser.parse(text.toCharArray(), 0, text.length());
        assertThat(Math.abs(time)).as("within ten thousand years").isLessThan(10_000 * 366 * 86_400_000L);
        return time;
    }

    @Test
    void times() {
        var parser = new TimeParser(TimeFormat.of(null), ZONE, null);
        fuzz(
                BadValueException.class,
                text -> {
                    long time = parse(parser, text);
                    try {
                        assertThat(time)
                                .isEqualTo(
                                        OffsetDateTime.parse(text).toInstant().toEpochMilli());
                    } catch (DateTimeParseException notIso) {
                        assertThat(parse(new TimeParser(TimeFormat.of(null), ZONE, null), text))
                                .isEqualTo(time);
                    }
                },
                "2024-01-31T09:30:00.123Z",
                "2024-02-29T23:59:59+05:30",
                "2024-03-10 02:30",
                "20240131T093000Z",
                "2024/1/31 9:30 PM",
                "Wed, 31 Jan 2024 09:30:00 GMT",
                "January 31, 2024",
                "31.01.2024 09:30",
                "1706691600.25",
                "1706691600000000000");
    }

    @Test
    void timesInAStatedFormat() {
        for (String[] form : new String[][] {
            {"epoch-s", "-1706691600.5"},
            {"epoch-ns", "1e18"},
            {"d/M/y H:mm[:ss][XXX]", "31/1/2024 9:30:00+01:00"},
            {"d MMM uuuu h a z", "3 Nov 2024 1 AM EST"}
        }) {
            var parser = new TimeParser(TimeFormat.of(form[0]), ZONE, null);
            fuzz(BadValueException.class, text -> parse(parser, text), form[1]);
        }
    }

    @Test
    void timeFormats() {
        fuzz(
                BadValueException.class,
                text -> parse(new TimeParser(TimeFormat.of(text), ZONE, null), "31/1/2024"),
                "d/M/yyyy",
                "d/M/yyyy[ H:mm:ss.SSS XXX]",
                "epoch-ms");
    }

    @Test
    void numbers() {
        fuzz(
                BadValueException.class,
                text -> assertThat(Decimal.parse(text).toBigDecimal())
                        .isEqualByComparingTo(new BigDecimal(text.replace('\u2212', '-'))),
                "0",
                "-1234.5",
                "+.5e-3",
                "999999999999999999",
                "1.7E308");
    }

    @Test
    void numbersInALocale() {
        var numbers = new LocalNumbers(Locale.GERMAN);
        var format = (DecimalFormat) NumberFormat.getInstance(Locale.GERMAN);
        format.setParseBigDecimal(true);
        fuzz(
                BadValueException.class,
                text -> {
                    BigDecimal number =
                            numbers.parse(text.toCharArray(), 0, text.length()).toBigDecimal();
                    if (text.matches("-?[0-9.,]+")) {
                        assertThat(number).isEqualByComparingTo((BigDecimal) format.parse(text, new ParsePosition(0)));
                    }
                },
                "-1.234.567,89",
                "1 234",
                "0,5e3");
    }

    @Test
    void durations() {
        fuzz(
                UsageException.class,
                text -> {
                    Duration duration = OptionSyntax.duration("--lateness", text);
                    assertThat(duration.isNegative()).isFalse();
                    assertThat(OptionSyntax.duration("--lateness", Durations.spell(duration)))
                            .isEqualTo(duration);
                },
                "0",
                "250ms",
                "90s",
                "1.5h",
                "3650000d");
    }

    @Test
    void conditions() {
        fuzz(
                UsageException.class,
                text -> {
                    Condition condition = InputSyntax.condition(text);
                    assertThat(condition.relation().sign).isIn("=", "!=", "<", "<=", ">", ">=");
                    assertThat(text).contains(condition.column(), condition.value());
                    assertThat(condition.column()).isNotBlank();
                },
                "k=a",
                "a.b != x y",
                "price>=10.5",
                "t<2024-01-31");
    }

    @Test
    void windows() {
        fuzz(
                UsageException.class,
                WindowSyntax::window,
                "tumbling:1m",
                "sliding:1h/5m",
                "calendar:3month",
                "cumulative:1d/1h",
                "cumulative:day/1h",
                "session:30m/8h",
                "batch:100/5s",
                "count:100/10",
                "global");
    }

    @Test
    void aggregatesTriggersAndEvictors() {
        fuzz(
                UsageException.class,
                text -> {
                    AggSpec spec = OptionSyntax.aggregate(text);
                    assertThat(OptionSyntax.aggregate(spec.spelling()).spelling())
                            .isEqualTo(spec.spelling());
                },
                "count",
                "sum:v",
                "p99.9:v");
        fuzz(UsageException.class, OptionSyntax::trigger, "count:100", "every:10s", "delta:v/2.5");
        fuzz(UsageException.class, OptionSyntax::evictor, "count:100", "time:10s", "delta:v/2.5");
        fuzz(UsageException.class, OptionSyntax::early, "count:100", "10s");
    }
}
