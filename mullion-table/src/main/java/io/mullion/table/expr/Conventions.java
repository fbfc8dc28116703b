package io.mullion.table.expr;

import io.mullion.table.value.MissingMarks;
import io.mullion.table.value.TimeFormat;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How a run writes its values, as far as expressions must know.
 *
 * @param locale null if numbers have a decimal point and no separators
 * @param missingTexts the marks for a missing value among texts
 * @param missingNumbers those among numbers
 */
public record Conventions(
        ZoneId zone,
        TimeFormat timeFormat,
        @Nullable Locale locale,
        MissingMarks missingTexts,
        MissingMarks missingNumbers) {

    /** Returns the conventions for a literal in an expression, which no flag on the input changes. */
    Conventions ofLiterals() {
        MissingMarks none = MissingMarks.only(List.of());
        return new Conventions(zone, timeFormat, null, none, none);
    }
}
