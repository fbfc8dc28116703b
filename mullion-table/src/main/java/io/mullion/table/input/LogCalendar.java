package io.mullion.table.input;

import io.mullion.table.resume.RunPosition;

/**
 * The year and month that a log has reached, if its times have no year. It begins in the year of {@code --year}, and
 * runs on through all inputs.
 *
 * @param month that of the last time, from 1 to 12; 0 before the first
 */
public record LogCalendar(int firstYear, int year, int month) {
    private static final String YEAR = "log-year";
    private static final String MONTH = "log-month";
    private static final int HALF_A_YEAR = 6;

    static LogCalendar startingIn(int year) {
        return new LogCalendar(year, year, 0);
    }

    /**
     * Moves on to a time in some month. A leap of over half a year crosses New Year, forwards or back. But in the first
     * year it is taken for a silence, unless it is from January to December.
     */
    public LogCalendar next(int nextMonth) {
        if (nextMonth == month) {
            return this;
        }
        int leap = month == 0 ? 0 : nextMonth - month;
        boolean back = year > firstYear ? leap > HALF_A_YEAR : month == 1 && nextMonth == 12;
        return new LogCalendar(firstYear, year + (leap < -HALF_A_YEAR ? 1 : back ? -1 : 0), nextMonth);
    }

    void save(RunPosition position) {
        if (month > 0) {
            position.put(YEAR, year);
            position.put(MONTH, month);
        }
    }

    LogCalendar resume(RunPosition position) {
        return new LogCalendar(firstYear, (int) position.number(YEAR, firstYear), (int) position.number(MONTH, 0));
    }
}
