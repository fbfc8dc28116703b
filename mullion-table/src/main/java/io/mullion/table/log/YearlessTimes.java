package io.mullion.table.log;

import io.mullion.table.input.Field;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.LocalNumbers;
import io.mullion.table.value.TimeFormat;
import io.mullion.table.value.TimeParser;
import io.mullion.table.value.YearMark;
import java.util.List;
import java.util.Locale;

/** Finds the month of a line's time if that has no year, and gives it one. Each thread has its own. */
final class YearlessTimes {
    private final TimeParser times;

    /** The fields of {@code --time}. There are none without {@code --year}. */
    private final int[] fields;

    private int markedYear = TimeFormat.NO_YEAR;
    private String mark = "";

    YearlessTimes(InputSpec spec, List<Field> used) {
        Locale locale = spec.dialect().locale();
        times = new TimeParser(spec.timeFormat(), spec.zone(), locale == null ? null : new LocalNumbers(locale));
        fields = used.stream()
                .filter(field -> field.isTime && spec.timeFormat().year() != TimeFormat.NO_YEAR)
                .mapToInt(field -> field.index)
                .toArray();
    }

    /** From 1 to 12, or 0 unless the line has a time that needs a year. */
    int month(LogLine line) {
        int start = line.used;
        for (int field : fields) {
            if (!line.hasField(field)) {
                return 0;
            }
            line.appendField(field);
            line.append(' ');
        }
        return fields.length == 0 ? 0 : times.monthWithoutYear(line.chars, start, line.used - 1);
    }

    void addYear(LogLine line, int year) {
        if (year != markedYear) {
            markedYear = year;
            mark = YearMark.of(year);
        }
        int last = fields[fields.length - 1];
        int start = line.used;
        line.appendField(last);
        line.append(mark);
        line.set(last, start, line.used);
    }
}
