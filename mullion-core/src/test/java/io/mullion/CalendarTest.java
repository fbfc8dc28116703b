package io.mullion;

import static io.mullion.assigners.CalendarWindows.Unit.DAY;
import static io.mullion.assigners.CalendarWindows.Unit.HOUR;
import static io.mullion.assigners.CalendarWindows.Unit.MONTH;
import static io.mullion.assigners.CalendarWindows.Unit.QUARTER;
import static io.mullion.assigners.CalendarWindows.Unit.WEEK;
import static io.mullion.assigners.CalendarWindows.Unit.YEAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.assigners.CalendarWindows;
import io.mullion.assigners.CumulativeWindows;
import io.mullion.windows.TimeWindow;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalendarTest {
    private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");
    private static final long MINUTE = 60_000;

    /** Counts the times in each window, on the planned or the general algorithm. */
    private static Map<TimeWindow, Long> count(AlignedWindowAssigner assigner, List<Long> times, boolean general) {
        Map<TimeWindow, Long> counts = new HashMap<>();
        Pipeline pipeline = Pipeline.create();
        Input<Long> input = pipeline.input("times");
        input.windowAll(assigner)
                .aggregate(Aggregates.count())
                .forEachFiring(firing ->
                        assertThat(counts.put(firing.window(), firing.value())).isNull());
        try (Job job = pipeline.start(general ? JobOptions.defaults().withGeneralAlgorithm() : JobOptions.defaults())) {
            times.forEach(time -> job.push(input, time, time));
            job.finish();
        }
        return counts;
    }

    private static long at(String time) {
        return OffsetDateTime.parse(time).toInstant().toEpochMilli();
    }

    @ParameterizedTest
    @CsvSource({
        "DAY, 1, America/New_York, 2024-03-10T12:00-04:00, 2024-03-10T00:00-05:00, 2024-03-11T00:00-04:00",
        "DAY, 1, America/New_York, 2024-11-03T23:30-05:00, 2024-11-03T00:00-04:00, 2024-11-04T00:00-05:00",
        "HOUR, 1, America/New_York, 2024-11-03T01:30-04:00, 2024-11-03T01:00-04:00, 2024-11-03T01:00-05:00",
        "HOUR, 1, America/New_York, 2024-11-03T01:30-05:00, 2024-11-03T01:00-05:00, 2024-11-03T02:00-05:00",
        "HOUR, 1, Asia/Kathmandu, 2024-01-01T10:59+05:45, 2024-01-01T10:00+05:45, 2024-01-01T11:00+05:45",
        "HOUR, 6, America/New_York, 2024-11-03T05:59-05:00, 2024-11-03T00:00-04:00, 2024-11-03T06:00-05:00",
        "DAY, 1, America/Sao_Paulo, 2017-10-15T01:00-02:00, 2017-10-15T01:00-02:00, 2017-10-16T00:00-02:00",
        "DAY, 1, Pacific/Apia, 2011-12-29T23:59-10:00, 2011-12-29T00:00-10:00, 2011-12-31T00:00+14:00",
        "WEEK, 1, Europe/Paris, 2024-03-31T23:00+02:00, 2024-03-25T00:00+01:00, 2024-04-01T00:00+02:00",
        "MONTH, 1, UTC, 2024-02-29T23:59Z, 2024-02-01T00:00Z, 2024-03-01T00:00Z",
        "QUARTER, 1, UTC, 1969-12-31T23:59Z, 1969-10-01T00:00Z, 1970-01-01T00:00Z",
        "YEAR, 100, UTC, 2024-02-29T00:00Z, 2000-01-01T00:00Z, 2100-01-01T00:00Z",
    })
    void aTimeHasItsLocalPeriod(
            CalendarWindows.Unit unit, int count, ZoneId zone, String time, String start, String end) {
        assertThat(count(CalendarWindows.of(unit, count, zone), List.of(at(time)), false))
                .containsOnlyKeys(new TimeWindow(at(start), at(end)));
    }

    /** Walks through the minutes, and notes each at which a clock on the wall first shows a later period. */
    private static NavigableSet<Long> bounds(
            ZoneId zone, long from, long to, long stride, ToLongFunction<LocalDateTime> period) {
        NavigableSet<Long> bounds = new TreeSet<>();
        long highest = period.applyAsLong(local(from, zone).toLocalDateTime());
        for (long time = from; time < to; time += stride) {
            long shown = period.applyAsLong(local(time, zone).toLocalDateTime());
            if (shown > highest) {
                bounds.add(time);
                highest = shown;
            }
        }
        return bounds;
    }

    private static ZonedDateTime local(long time, ZoneId zone) {
        return Instant.ofEpochMilli(time).atZone(zone);
    }

    private static long day(LocalDateTime time) {
        return time.toLocalDate().toEpochDay();
    }

    /** Each period has a window up to each of the ends within it. */
    private static void assertWindows(
            AlignedWindowAssigner assigner, NavigableSet<Long> periods, NavigableSet<Long> ends) {
        Random random = new Random(1);
        List<Long> times = new ArrayList<>(
                random.longs(200, periods.first(), periods.last()).boxed().toList());
        ends.subSet(periods.first() + 1, periods.last()).forEach(end -> times.addAll(List.of(end - 1, end)));
        Map<TimeWindow, Long> expected = new HashMap<>();
        for (long time : times) {
            for (long end : ends.subSet(time, false, periods.higher(time), true)) {
                expected.merge(new TimeWindow(periods.floor(time), end), 1L, Long::sum);
            }
        }
        assertThat(count(assigner, times, false)).as(assigner.toString()).isEqualTo(expected);
        assertThat(count(assigner, times, true)).as(assigner.toString()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "America/New_York, 2024-03-10T07:00Z",
        "America/New_York, 2024-11-03T06:00Z",
        "Europe/Berlin, 2024-10-27T01:00Z",
        "America/Sao_Paulo, 2017-10-15T03:00Z",
        "America/Sao_Paulo, 2018-02-18T02:00Z",
        "America/Havana, 2023-11-05T05:00Z",
        "America/St_Johns, 2010-11-07T02:31Z",
        "Australia/Lord_Howe, 2023-09-30T15:30Z",
        "Australia/Lord_Howe, 2024-04-06T15:00Z",
        "Antarctica/Troll, 2024-03-31T01:00Z",
        "Pacific/Apia, 2011-12-30T10:00Z",
        "Asia/Kathmandu, 1985-12-31T18:30Z",
    })
    void hoursAndDaysFollowTheClocksThroughAChange(ZoneId zone, String change) {
        long from = at(change) - 3 * 1440 * MINUTE;
        long to = at(change) + 3 * 1440 * MINUTE;
        assertThat(local(from, zone).getOffset()).isNotEqualTo(local(to, zone).getOffset());
        NavigableSet<Long> days = bounds(zone, from, to, MINUTE, CalendarTest::day);
        assertWindows(CalendarWindows.of(DAY, zone), days, days);
        for (int count : new int[] {2, 6}) {
            NavigableSet<Long> blocks =
                    bounds(zone, from, to, MINUTE, time -> (day(time) * 24 + time.getHour()) / count);
            assertWindows(CalendarWindows.of(HOUR, count, zone), blocks, blocks);
            assertWindows(CumulativeWindows.of(CalendarWindows.of(DAY, zone), Duration.ofHours(count)), days, blocks);
        }
        NavigableSet<Long> hours = new TreeSet<>();
        NavigableSet<Long> steps = new TreeSet<>();
        for (long time = days.first(); time <= days.last(); time += MINUTE) {
            if (local(time, zone).getMinute() == 0 || local(time - MINUTE, zone).getMinute() == 59) {
                hours.add(time);
            }
            if ((time - days.floor(time)) % (60 * MINUTE) == 0) {
                steps.add(time);
            }
        }
        assertWindows(CalendarWindows.of(HOUR, zone), hours, hours);
        assertWindows(CumulativeWindows.of(CalendarWindows.of(DAY, zone), Duration.ofHours(1)), days, steps);
    }

    @Test
    void longerPeriodsFollowTheCalendar() {
        Function<ToLongFunction<LocalDateTime>, NavigableSet<Long>> scan =
                period -> bounds(NEW_YORK, at("1966-06-01T00:00Z"), at("1974-06-01T00:00Z"), 60 * MINUTE, period);
        ToLongFunction<LocalDateTime> month = time -> time.getYear() * 12L + time.getMonthValue() - 1;
        Map<CalendarWindows, ToLongFunction<LocalDateTime>> kinds = Map.of(
                CalendarWindows.of(DAY, 10, NEW_YORK),
                time -> Math.floorDiv(day(time), 10),
                CalendarWindows.of(WEEK, NEW_YORK),
                time -> day(time.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY))),
                CalendarWindows.of(WEEK, 2, NEW_YORK).withWeekStart(DayOfWeek.SUNDAY),
                time -> Math.floorDiv(day(time) - day(LocalDateTime.parse("1969-12-28T00:00")), 14),
                CalendarWindows.of(MONTH, 5, NEW_YORK),
                time -> month.applyAsLong(time) / 5,
                CalendarWindows.of(QUARTER, NEW_YORK),
                time -> month.applyAsLong(time) / 3,
                CalendarWindows.of(YEAR, NEW_YORK),
                LocalDateTime::getYear);
        kinds.forEach((assigner, period) -> assertWindows(assigner, scan.apply(period), scan.apply(period)));
        assertWindows(
                CumulativeWindows.of(CalendarWindows.of(MONTH, NEW_YORK), Duration.ofDays(1)),
                scan.apply(month),
                scan.apply(CalendarTest::day));
    }

    @Test
    void timesAtTheLimitsOfLongAreRefused() {
        for (CalendarWindows.Unit unit : CalendarWindows.Unit.values()) {
            CalendarWindows periods = CalendarWindows.of(unit, NEW_YORK);
            for (var assigner :
                    List.of(periods, CumulativeWindows.of(periods, Duration.ofHours(unit == HOUR ? 1 : 6)))) {
                for (long time : new long[] {Long.MIN_VALUE + 1, Long.MAX_VALUE}) {
                    assertThatThrownBy(() -> count(assigner, List.of(time), false))
                            .hasMessageContaining("past the range of a 64-bit number");
                }
            }
        }
    }

    @Test
    void periodsThatMakeNoSenseAreRefused() {
        assertThatThrownBy(() -> CalendarWindows.of(HOUR, 5, NEW_YORK)).hasMessageContaining("do not fit into a day");
        assertThatThrownBy(() -> CalendarWindows.of(DAY, 0, NEW_YORK)).hasMessageContaining("from 1 to");
        assertThatThrownBy(() -> CalendarWindows.of(DAY, NEW_YORK).withWeekStart(DayOfWeek.SUNDAY))
                .hasMessageContaining("Only weeks");
        assertThatThrownBy(() -> CumulativeWindows.of(Duration.ofHours(1), Duration.ofDays(1)))
                .hasMessageContaining("longer than its period");
        assertThatThrownBy(() -> CumulativeWindows.of(Duration.ofDays(1), Duration.ofMillis(1)))
                .hasMessageContaining("Use a longer step");
    }
}
