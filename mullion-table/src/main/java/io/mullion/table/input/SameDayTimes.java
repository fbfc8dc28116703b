package io.mullion.table.input;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Reads ISO times that are spelled like an earlier one but for the clock, straight from bytes. It knows no calendar and
 * no zone: it learns where a day starts from what the real parser made of that earlier time.
 */
final class SameDayTimes {
    static final long UNKNOWN = Long.MIN_VALUE;

    private static final int CLOCK_AT = "2024-01-31T".length();
    private static final int FRACTION_AT = "2024-01-31T09:30:00".length();
    private static final int MOST_DIGITS = 9;
    private static final long ZERO_CLOCK = ByteWords.word("00:00:00".getBytes(UTF_8), 0);
    private static final long COLONS = 0x0000FF0000FF0000L;

    /** Added to the digits of a clock, this sets the high bit of one that is too large for its place. */
    private static final long CLOCK_LIMITS = 0x767A00767A00767DL;

    /** The same for a point and three digits. */
    private static final int ZERO_MILLIS = 0x3030302E;

    private static final int MILLIS_LIMITS = 0x7676767F;

    private final boolean zoneIsFixed;
    private int length = -1;
    private int digits;
    private long dateStart;
    private long dateEnd;
    private long suffix;
    private long dayStart;

    /** The picoseconds of the last time that was read. */
    int picos;

    /** @param zoneIsFixed whether a time without an offset has the same one all day */
    SameDayTimes(boolean zoneIsFixed) {
        this.zoneIsFixed = zoneIsFixed;
    }

    /** Returns epoch milliseconds, or {@link #UNKNOWN}. */
    long parse(byte[] text, int from, int to) {
        if (to - from != length
                || ByteWords.word(text, from) != dateStart
                || ByteWords.word(text, from + CLOCK_AT - Long.BYTES) != dateEnd
                || suffix(text, from, to) != suffix) {
            return UNKNOWN;
        }
        int millis = millisOfDay(text, from);
        return millis < 0 ? UNKNOWN : dayStart + millis;
    }

    private long suffix(byte[] text, int from, int to) {
        int at = from + FRACTION_AT + (digits == 0 ? 0 : digits + 1);
        return ByteWords.word(text, at, to - at);
    }

    /** Returns a negative number unless this is an ordinary time of day. */
    private int millisOfDay(byte[] text, int from) {
        long clock = ByteWords.word(text, from + CLOCK_AT) ^ ZERO_CLOCK;
        long pairs = clock * 10 + (clock >>> Byte.SIZE);
        int hour = (int) pairs & 0xFF;
        if (((clock | (clock + CLOCK_LIMITS)) & ByteWords.HIGH_BITS) != 0 || (clock & COLONS) != 0 || hour > 23) {
            return -1;
        }
        int seconds = (hour * 60 + ((int) (pairs >>> 24) & 0xFF)) * 60 + ((int) (pairs >>> 48) & 0xFF);
        int fraction = digits == 0
                ? 0
                : digits == 3 ? threeDigits(text, from + FRACTION_AT) : fractionMillis(text, from + FRACTION_AT);
        return fraction < 0 ? -1 : seconds * 1000 + fraction;
    }

    private static int threeDigits(byte[] text, int point) {
        int four = (int) ByteWords.word(text, point) ^ ZERO_MILLIS;
        return ((four | (four + MILLIS_LIMITS)) & (int) ByteWords.HIGH_BITS) != 0
                ? -1
                : (four >>> 8 & 0xFF) * 100 + (four >>> 16 & 0xFF) * 10 + (four >>> 24);
    }

    private int fractionMillis(byte[] text, int point) {
        int nanos = 0;
        int wrong = text[point] == '.' ? 0 : -1;
        for (int i = 1; i <= digits; i++) {
            int digit = text[point + i] - '0';
            wrong |= digit | (9 - digit);
            nanos = nanos * 10 + digit;
        }
        for (int i = digits; i < MOST_DIGITS; i++) {
            nanos *= 10;
        }
        picos = nanos % 1_000_000 * 1000;
        return wrong < 0 ? -1 : nanos / 1_000_000;
    }

    /** Takes a time that the real parser has read. */
    void learn(byte[] text, int from, int to, long millis) {
        length = -1;
        picos = 0;
        if (to - from < FRACTION_AT
                || text[from + 4] != '-'
                || text[from + 7] != '-'
                || !isOneOf(text[from + 10], "T ")) {
            return;
        }
        int at = from + FRACTION_AT;
        digits = 0;
        if (at < to && text[at] == '.') {
            for (at++; at < to && isOneOf(text[at], "0123456789"); at++) {
                digits++;
            }
        }
        boolean sameOffsetAllDay = at == to ? zoneIsFixed : isOffset(text, at, to);
        int ofDay = digits <= MOST_DIGITS ? millisOfDay(text, from) : -1;
        if (sameOffsetAllDay && ofDay >= 0 && (digits > 0 || at == from + FRACTION_AT)) {
            length = to - from;
            dateStart = ByteWords.word(text, from);
            dateEnd = ByteWords.word(text, from + CLOCK_AT - Long.BYTES);
            suffix = suffix(text, from, to);
            dayStart = millis - ofDay;
        }
    }

    private static boolean isOffset(byte[] text, int from, int to) {
        boolean fits = to - from == 1 ? text[from] == 'Z' : to - from <= "+01:00".length() && isOneOf(text[from], "+-");
        for (int at = from + 1; at < to; at++) {
            fits &= isOneOf(text[at], "0123456789:");
        }
        return fits;
    }

    private static boolean isOneOf(byte character, String characters) {
        return characters.indexOf(character) >= 0;
    }
}
