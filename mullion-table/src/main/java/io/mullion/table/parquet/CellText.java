package io.mullion.table.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.mullion.table.error.BadValueException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.UUID;

/** Spells values as DuckDB does in CSV, so that a Parquet file and its export give the same keys and results. */
final class CellText {
    private static final long SECOND = 1_000_000_000;
    /** The calendar repeats after 400 years. */
    private static final long DAYS_PER_CYCLE = 146_097;

    private CellText() {}

    /** A plain value of any type whose kind is text. */
    static String of(ColumnType type, byte[] bytes, int start, int length) {
        if (type.value() == ValueType.STRING) {
            return string(bytes, start, length);
        }
        var in = new ByteCursor(bytes, start, start + length);
        return switch (type.value()) {
            case UUID -> new UUID(Long.reverseBytes(in.readLong()), Long.reverseBytes(in.readLong())).toString();
            case INTERVAL -> interval(in.readInt(), in.readInt(), Integer.toUnsignedLong(in.readInt()));
            case TIME_OF_DAY -> {
                long units = length == Integer.BYTES ? in.readInt() : in.readLong();
                yield timeOfDay(units * (long) Math.pow(10, 9 - type.scale()), type.utc());
            }
            default -> escaped(in);
        };
    }

    /** Replacing what is not UTF-8 would make different keys equal. */
    private static String string(byte[] bytes, int start, int length) {
        var text = new String(bytes, start, length, UTF_8);
        if (text.indexOf('\uFFFD') >= 0) {
            byte[] again = text.getBytes(UTF_8);
            if (!Arrays.equals(again, 0, again.length, bytes, start, start + length)) {
                throw new BadValueException("is not UTF-8 text. Store it as UTF-8, or as raw bytes");
            }
        }
        return text;
    }

    private static String escaped(ByteCursor in) {
        var text = new StringBuilder();
        while (in.remaining() > 0) {
            int next = in.readByte();
            if (next >= ' ' && next <= '~' && next != '\\' && next != '\'' && next != '"') {
                text.append((char) next);
            } else {
                text.append("\\x").append(HexFormat.of().withUpperCase().toHexDigits((byte) next));
            }
        }
        return text.toString();
    }

    static String date(long epochDay) {
        LocalDate inCycle = LocalDate.ofEpochDay(Math.floorMod(epochDay, DAYS_PER_CYCLE));
        long year = inCycle.getYear() + 400 * Math.floorDiv(epochDay, DAYS_PER_CYCLE);
        String text = padded(year > 0 ? year : 1 - year, 4) + "-" + padded(inCycle.getMonthValue(), 2) + "-"
                + padded(inCycle.getDayOfMonth(), 2);
        return year > 0 ? text : text + " (BC)";
    }

    static String timeOfDay(long nanos, boolean utc) {
        long seconds = Math.floorDiv(nanos, SECOND);
        String text = padded(seconds / 3600, 2) + ":" + padded(seconds / 60 % 60, 2) + ":" + padded(seconds % 60, 2);
        long fraction = Math.floorMod(nanos, SECOND);
        if (fraction > 0) {
            int digits = 9;
            for (; fraction % 10 == 0; fraction /= 10) {
                digits--;
            }
            text += "." + padded(fraction, digits);
        }
        return utc ? text + "+00" : text;
    }

    private static String interval(int months, int days, long millis) {
        var parts = new StringJoiner(" ");
        addCount(parts, months / 12, "year");
        addCount(parts, months % 12, "month");
        addCount(parts, days, "day");
        if (millis > 0 || parts.length() == 0) {
            parts.add(timeOfDay(millis * 1_000_000, false));
        }
        return parts.toString();
    }

    private static void addCount(StringJoiner parts, int count, String unit) {
        if (count != 0) {
            parts.add(count + " " + unit + (Math.abs(count) == 1 ? "" : "s"));
        }
    }

    /** The fewest digits that read back as the same number, which Java's own methods give only from version 19. */
    static String floating(double value, boolean single) {
        if (Double.isNaN(value)) {
            return "nan";
        } else if (Double.isInfinite(value)) {
            return value > 0 ? "inf" : "-inf";
        } else if (value == 0) {
            return Double.toString(value);
        }
        String java = single ? NumberOutput.toString((float) value, true) : NumberOutput.toString(value, true);
        if (java.indexOf('E') < 0) {
            return java;
        }
        BigDecimal number = shortest(new BigDecimal(java), value, single).stripTrailingZeros();
        int exponent = number.precision() - number.scale() - 1;
        if (exponent < -4 || exponent >= 16) {
            return number.movePointLeft(exponent).stripTrailingZeros().toPlainString()
                    + (exponent < 0 ? "e-" : "e+")
                    + padded(Math.abs(exponent), 2);
        }
        return number.scale() > 0 ? number.toPlainString() : number.toPlainString() + ".0";
    }

    private static BigDecimal shortest(BigDecimal number, double value, boolean single) {
        // Java's rule asks for two digits, even of the tiniest numbers, which one would identify.
        if (Math.abs(value) < (single ? Float.MIN_NORMAL : Double.MIN_NORMAL)) {
            BigDecimal shorter = number.round(new MathContext(1));
            return (single ? shorter.floatValue() : shorter.doubleValue()) == value ? shorter : number;
        }
        return number;
    }

    private static String padded(long number, int digits) {
        String text = Long.toString(number);
        return text.length() >= digits ? text : "0".repeat(digits - text.length()) + text;
    }
}
