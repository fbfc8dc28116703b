package io.mullion.table.expr;

import io.mullion.table.error.BadValueException;
import io.mullion.table.row.Row;
import io.mullion.table.value.Decimal;
import io.mullion.table.value.LocalNumbers;
import io.mullion.table.value.TimeParser;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a text as a value of another type, into a frame's register. It throws {@link BadValueException}. */
public final class TextConverter {
    private static final Set<String> TRUE = Set.of("true", "t", "yes", "y", "1");
    private static final Set<String> FALSE = Set.of("false", "f", "no", "n", "0");

    private final EvaluationFrame frame;
    private final @Nullable LocalNumbers local;
    private final TimeParser stated;
    private final TimeParser usual;
    private long repeatedTimeRow = -1;

    TextConverter(EvaluationFrame frame) {
        Conventions conventions = frame.conventions;
        this.frame = frame;
        this.local = conventions.locale() == null ? null : new LocalNumbers(conventions.locale());
        this.stated = new TimeParser(conventions.timeFormat(), conventions.zone(), local);
        this.usual = new TimeParser(conventions.timeFormat().auto(), conventions.zone(), null);
    }

    public int number(String text) {
        char[] chars = text.strip().toCharArray();
        if (frame.conventions.missingNumbers().matches(chars, 0, chars.length)) {
            return Row.MISSING;
        }
        return frame.set(local == null ? Decimal.parse(chars, 0, chars.length) : local.parse(chars, 0, chars.length));
    }

    /** {@code --time-format} is that of one column, so any other time may also be in a form that needs none. */
    public int time(String text) {
        char[] chars = text.strip().toCharArray();
        if (frame.conventions.missingNumbers().matches(chars, 0, chars.length)) {
            return Row.MISSING;
        }
        try {
            return time(stated, chars);
        } catch (BadValueException notAsStated) {
            try {
                return time(usual, chars);
            } catch (BadValueException e) {
                throw notAsStated;
            }
        }
    }

    private int time(TimeParser parser, char[] chars) {
        long millis = parser.parse(chars, 0, chars.length);
        repeatedTimeRow = parser.details().isRepeated() ? frame.row : repeatedTimeRow;
        return frame.setTime(millis, parser.details().picos());
    }

    /** Whether it has read, in this row, a local time that the clocks showed twice. */
    public boolean hasReadRepeatedTime() {
        return repeatedTimeRow == frame.row;
    }

    /**
     * Reads back a number or a condition that an expression printed, which no flag on the input changes. Null is
     * missing.
     */
    public int printed(@Nullable String text) {
        if (text == null) {
            return Row.MISSING;
        }
        return TRUE.contains(text) || FALSE.contains(text) ? condition(text) : frame.set(new BigDecimal(text));
    }

    /** Reads back a time that an expression printed. Null is missing. */
    public int printedTime(@Nullable String text) {
        return text == null ? Row.MISSING : frame.set(EpochSeconds.parse(text));
    }

    int condition(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        if (TRUE.contains(word) || FALSE.contains(word)) {
            return frame.setCondition(TRUE.contains(word));
        }
        if (frame.conventions.missingTexts().matches(text.strip())) {
            return Row.MISSING;
        }
        throw new BadValueException("is neither true nor false. Compare it with something, as in x = 'on' or x > 0");
    }
}
