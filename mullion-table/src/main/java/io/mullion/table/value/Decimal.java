package io.mullion.table.value;

import io.mullion.table.error.BadValueException;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An exact number: a scaled {@code long} if it has at most 18 digits, otherwise a {@link BigDecimal}.
 *
 * <p>It exists because {@code BigDecimal} hides its own {@code long}, so adding to one always allocates.
 */
public final class Decimal {
    public static final int LONG_DIGITS = 18;

    // Room for any double, while keeping exact arithmetic on the extremes quick.
    private static final int MAX_LENGTH = 400;
    private static final int MAX_EXPONENT = 400;
    private static final Pattern DATE = Pattern.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}");
    private static final Pattern CONDITION = Pattern.compile("(?i)true|false");

    private static final long[] POWERS_OF_TEN = new long[LONG_DIGITS + 1];

    static {
        POWERS_OF_TEN[0] = 1;
        for (int i = 1; i < POWERS_OF_TEN.length; i++) {
            POWERS_OF_TEN[i] = 10 * POWERS_OF_TEN[i - 1];
        }
    }

    final long unscaled;
    final int scale;
    final @Nullable BigDecimal big;

    private Decimal(long unscaled, int scale, @Nullable BigDecimal big) {
        this.unscaled = unscaled;
        this.scale = scale;
        this.big = big;
    }

    /** Returns ten to a power from 0 to 18. */
    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** Takes at most 18 digits, of which so many follow the point. */
    public static Decimal of(long unscaled, int scale) {
        return new Decimal(unscaled, scale, null);
    }

    public static Decimal of(BigDecimal value) {
        return value.precision() <= LONG_DIGITS && value.scale() >= 0 && value.scale() <= LONG_DIGITS
                ? new Decimal(value.unscaledValue().longValue(), value.scale(), null)
                : new Decimal(0, 0, value);
    }

    public static Decimal parse(String text) {
        return parse(text.toCharArray(), 0, text.length());
    }

    /** Reads an optional sign, digits with an optional point, and an optional exponent. */
    public static Decimal parse(char[] text, int from, int to) {
        int i = afterSign(text, from, to);
        long unscaled = 0;
        int digits = 0;
        int point = -1;
        for (; i < to; i++) {
            char c = text[i];
            if (c >= '0' && c <= '9') {
                unscaled = unscaled * 10 + (c - '0');
                digits++;
            } else if (c == '.' && point < 0) {
                point = digits;
            } else {
                break;
            }
        }
        if (digits == 0 || (i < to && text[i] != 'e' && text[i] != 'E')) {
            return parseOdd(text, from, to, digits > 0);
        }
        if (i < to || digits > LONG_DIGITS) {
            return parseLarge(text, from, i, to);
        }
        return new Decimal(text[from] == '-' ? -unscaled : unscaled, point < 0 ? 0 : digits - point, null);
    }

    /** The typographer's minus, which text copied from a page has, is the only other spelling that leaves no doubt. */
    private static Decimal parseOdd(char[] text, int from, int to, boolean startsWithDigits) {
        if (from < to && text[from] == '\u2212') {
            char[] plain = Arrays.copyOfRange(text, from, to);
            plain[0] = '-';
            return parse(plain, 0, plain.length);
        }
        if (startsWithDigits && resembles(text, from, to)) {
            throw needsLocale();
        }
        throw notANumber(CharBuffer.wrap(text, from, to - from));
    }

    /** A column is a number unless an expression says otherwise, so one of times or conditions ends up here. */
    private static BadValueException notANumber(CharSequence text) {
        if (DATE.matcher(text).lookingAt()) {
            return new BadValueException(
                    "is not a number. If the column holds times, cast it, as in max(x::timestamp)");
        }
        return CONDITION.matcher(text).matches()
                ? new BadValueException(
                        "is not a number. To count true as 1 and false as 0, cast the column, as in avg(x::boolean)")
                : notANumber();
    }

    private static Decimal parseLarge(char[] text, int from, int exponentAt, int to) {
        checkLength(to - from);
        if (exponentAt < to) {
            checkExponent(text, exponentAt + 1, to);
        }
        return of(new BigDecimal(text, from, to - from));
    }

    static void checkLength(int length) {
        if (length > MAX_LENGTH) {
            throw new BadValueException("is too long: a number may have at most " + MAX_LENGTH + " characters");
        }
    }

    /** Whether the text could be a number in some locale. */
    public static boolean resembles(char[] text, int from, int to) {
        boolean digits = false;
        for (int i = from; i < to; i++) {
            char c = text[i];
            if (c >= '0' && c <= '9') {
                digits = true;
            } else if (c == 'e' || c == 'E') {
                int exponent = afterSign(text, i + 1, to);
                return digits && new String(text, exponent, to - exponent).matches("[0-9]+");
            } else if ((i > from || "+-\u2212".indexOf(c) < 0) && ".,' \u00A0\u202F\u2019".indexOf(c) < 0) {
                return false;
            }
        }
        return digits;
    }

    private static void checkExponent(char[] text, int from, int to) {
        int first = afterSign(text, from, to);
        if (first == to) {
            throw notANumber();
        }
        int exponent = 0;
        for (int i = first; i < to; i++) {
            if (text[i] < '0' || text[i] > '9') {
                throw notANumber();
            }
            exponent = Math.min(exponent * 10 + (text[i] - '0'), MAX_EXPONENT + 1);
        }
        if (exponent > MAX_EXPONENT) {
            throw new BadValueException(
                    "is out of range: an exponent may be from -" + MAX_EXPONENT + " to " + MAX_EXPONENT);
        }
    }

    private static int afterSign(char[] text, int from, int to) {
        return from < to && (text[from] == '-' || text[from] == '+') ? from + 1 : from;
    }

    private static BadValueException notANumber() {
        return new BadValueException(
                "is not a number. Write numbers like -1234.5, with a decimal point and no separators or units");
    }

    private static BadValueException needsLocale() {
        return new BadValueException(
                "is not a plain number. If it has a decimal comma or thousands separators, add --locale: en for"
                        + " 1,234.5," + " de for 1.234,5, fr for 1 234,5, de-CH for 1'234.5");
    }

    /** Whether it is no scaled long. */
    public boolean isLarge() {
        return big != null;
    }

    public long unscaled() {
        return unscaled;
    }

    public int scale() {
        return scale;
    }

    /** Whether it was written with digits after a point. */
    public boolean hasFraction() {
        return (big != null ? big.scale() : scale) > 0;
    }

    /** Whether it was written like 1.234, whose point could also separate thousands. */
    public boolean looksGrouped() {
        return scale == 3 && Math.abs(unscaled) >= 1000 && Math.abs(unscaled) < 1_000_000;
    }

    public boolean fitsDouble() {
        return big == null || Double.isFinite(big.doubleValue());
    }

    public BigDecimal toBigDecimal() {
        return big != null ? big : BigDecimal.valueOf(unscaled, scale);
    }

    public boolean isLessThan(Decimal other) {
        return compareWith(other) < 0;
    }

    /** Negative, zero or positive, as this is below, at or above the other. */
    public int compareWith(Decimal other) {
        boolean alike = big == null && other.big == null && scale == other.scale;
        return alike ? Long.compare(unscaled, other.unscaled) : toBigDecimal().compareTo(other.toBigDecimal());
    }

    /** Checkpoints hold these bytes, so they may not change. */
    public void write(DataOutput out) throws IOException {
        if (big == null) {
            out.writeByte(scale);
            out.writeLong(unscaled);
        } else {
            out.writeByte(-1);
            out.writeUTF(big.toString());
        }
    }

    public static Decimal read(DataInput in) throws IOException {
        int scale = in.readByte();
        return scale < 0 ? of(new BigDecimal(in.readUTF())) : new Decimal(in.readLong(), scale, null);
    }

    /** Spells equal numbers alike: no exponent, and no zeros at the end of a fraction. */
    public static String format(BigDecimal value) {
        String plain = value.toPlainString();
        if (value.scale() <= 0) {
            return value.signum() == 0 ? "0" : plain;
        }
        int end = plain.length();
        while (plain.charAt(end - 1) == '0') {
            end--;
        }
        return plain.substring(0, plain.charAt(end - 1) == '.' ? end - 1 : end);
    }
}
