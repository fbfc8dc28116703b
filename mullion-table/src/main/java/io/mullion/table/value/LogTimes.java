package io.mullion.table.value;

/**
 * Respells the times of access logs and of syslog as ISO 8601. {@link WrittenTimes} reads them alike, but takes longer
 * over one than a whole line takes otherwise. The digits are left for {@link IsoTimeParser} to check. Not thread-safe.
 */
final class LogTimes {
    /** In a shape, 9 is a digit, _ a digit or a space, + a sign, and M any character. */
    private static final String ACCESS_LOG = "99/MMM/9999:99:99:99 +9999";

    private static final String SYSLOG = "MMM _9 99:99:99";
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final int CLOCK_AT = "2024-01-31T".length();

    final char[] iso = "2024-01-31T09:30:00 +0100".toCharArray();

    /**
     * Returns the length of the respelled time, or 0 if the text has neither shape.
     *
     * @param year that of a time without one, or {@link TimeFormat#NO_YEAR}
     */
    int respell(char[] text, int from, int to, int year) {
        int month = hasShape(ACCESS_LOG, text, from, to) ? month(text, from + 3) : 0;
        if (month > 0) {
            System.arraycopy(text, from + 7, iso, 0, 4);
            return fill(month, text, from, from + 12, to);
        }
        month = year == TimeFormat.NO_YEAR ? 0 : syslogMonth(text, from, to);
        if (month > 0) {
            putTwoDigits(0, year / 100);
            putTwoDigits(2, year % 100);
            return fill(month, text, from + 4, from + 7, to);
        }
        return 0;
    }

    private int fill(int month, char[] text, int day, int clock, int to) {
        putTwoDigits(5, month);
        iso[8] = text[day] == ' ' ? '0' : text[day];
        iso[9] = text[day + 1];
        System.arraycopy(text, clock, iso, CLOCK_AT, to - clock);
        return CLOCK_AT + to - clock;
    }

    private void putTwoDigits(int at, int number) {
        iso[at] = (char) ('0' + number / 10);
        iso[at + 1] = (char) ('0' + number % 10);
    }

    /** From 1 to 12, or 0 if the text has another shape. */
    static int syslogMonth(char[] text, int from, int to) {
        return hasShape(SYSLOG, text, from, to) ? month(text, from) : 0;
    }

    private static boolean hasShape(String shape, char[] text, int from, int to) {
        boolean fits = to - from == shape.length();
        for (int i = 0; fits && i < shape.length(); i++) {
            char c = text[from + i];
            boolean digit = c >= '0' && c <= '9';
            fits = switch (shape.charAt(i)) {
                case '9' -> digit;
                case '_' -> digit || c == ' ';
                case '+' -> c == '+' || c == '-';
                case 'M' -> true;
                default -> c == shape.charAt(i);
            };
        }
        return fits;
    }

    private static int month(char[] text, int at) {
        for (int i = 0; i < MONTHS.length(); i += 3) {
            if (text[at] == MONTHS.charAt(i)
                    && text[at + 1] == MONTHS.charAt(i + 1)
                    && text[at + 2] == MONTHS.charAt(i + 2)) {
                return i / 3 + 1;
            }
        }
        return 0;
    }
}
