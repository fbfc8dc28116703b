package io.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.assigners.CalendarWindows;
import io.mullion.assigners.CumulativeWindows;
import io.mullion.assigners.WindowGrid;
import io.mullion.windows.TimeWindow;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalendarOffsetTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    private static long millis(String time) {
        return OffsetDateTime.parse(time).toInstant().toEpochMilli();
    }

    /** Berlin's clocks went from 02:00 to 03:00 on 31 March 2024, and from 03:00 to 02:00 on 27 October. */
    @ParameterizedTest
    @CsvSource({
        "DAY, PT6H, 2024-03-31T05:59+02:00, 2024-03-30T06:00+01:00, 2024-03-31T06:00+02:00",
        "DAY, PT6H, 2024-10-27T06:00+01:00, 2024-10-27T06:00+01:00, 2024-10-28T06:00+01:00",
        "DAY, -PT2H, 2024-10-26T22:00+02:00, 2024-10-26T22:00+02:00, 2024-10-27T22:00+01:00",
        "DAY, PT2H30M, 2024-03-31T03:10+02:00, 2024-03-31T03:00+02:00, 2024-04-01T02:30+02:00",
        "DAY, PT2H30M, 2024-10-27T02:10+01:00, 2024-10-27T02:30+02:00, 2024-10-28T02:30+01:00",
        "HOUR, PT15M, 2024-10-27T02:10+01:00, 2024-10-27T02:15+02:00, 2024-10-27T02:15+01:00",
        "WEEK, PT6H, 2024-04-01T05:00+02:00, 2024-03-25T06:00+01:00, 2024-04-01T06:00+02:00",
        "MONTH, P24D, 2024-03-01T00:00+01:00, 2024-02-25T00:00+01:00, 2024-03-25T00:00+01:00"
    })
    void eachStartMovesOnTheLocalClocks(
            CalendarWindows.Unit unit, Duration offset, String time, String start, String end) {
        WindowGrid grid = CalendarWindows.of(unit, BERLIN).withOffset(offset).getGrid(null);
        long number = grid.first(millis(time));

        assertThat(List.of(grid.start(number), grid.end(number))).containsExactly(millis(start), millis(end));
    }

    @Test
    void cumulativeWindowsStartWithTheirShiftedDay() {
        var days = CalendarWindows.of(CalendarWindows.Unit.DAY, BERLIN).withOffset(Duration.ofHours(6));
        long start = millis("2024-03-30T06:00+01:00");

        assertThat(CumulativeWindows.of(days, Duration.ofHours(12)).assignWindows("x", start, null))
                .containsExactly(
                        new TimeWindow(start, millis("2024-03-31T06:00+02:00")),
                        new TimeWindow(start, millis("2024-03-30T18:00+01:00")));
    }

    @Test
    void noOffsetChangesNothingAndAWholeWindowIsRefused() {
        var days = CalendarWindows.of(CalendarWindows.Unit.DAY, BERLIN);

        assertThat(days.withOffset(Duration.ZERO).getStoredId()).isEqualTo(days.getStoredId());
        assertThatThrownBy(() -> days.withOffset(Duration.ofDays(-1))).hasMessageContaining("shorter than 1d");
    }
}
