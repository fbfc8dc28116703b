package io.mullion.table.input;

import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.Missing;

/** Which marks stand for "no value" in which column. */
public final class MissingMarks {
    private final Missing texts;
    private final Missing numbers;
    private final Missing usualInNumbers;

    public MissingMarks(InputSpec spec) {
        usualInNumbers = spec.rules().usualMarksInNumbers();
        texts = spec.conventions().missingTexts();
        numbers = spec.conventions().missingNumbers();
    }

    /** Those of a column that is aggregated, or that an expression reads. */
    public Missing inValue(Field field) {
        return field.isNumber ? numbers : texts;
    }

    /** Those of a column that {@code --where} compares with a number or a time. {@code --missing} is only for values. */
    Missing inComparison(Field field) {
        if (field.isTime) {
            return Missing.WORDS;
        }
        return field.key >= 0 && !field.isValue ? usualInNumbers : numbers;
    }
}
