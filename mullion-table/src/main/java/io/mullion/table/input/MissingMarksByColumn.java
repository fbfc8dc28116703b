package io.mullion.table.input;

import io.mullion.table.spec.InputSpec;
import io.mullion.table.value.MissingMarks;

/** Which marks stand for "no value" in which column. */
public final class MissingMarksByColumn {
    private final MissingMarks texts;
    private final MissingMarks numbers;
    private final MissingMarks usualInNumbers;

    public MissingMarksByColumn(InputSpec spec) {
        usualInNumbers = spec.rules().usualMarksInNumbers();
        texts = spec.conventions().missingTexts();
        numbers = spec.conventions().missingNumbers();
    }

    /** Returns the marks of a column that is aggregated, or that an expression reads. */
    public MissingMarks inValue(Field field) {
        return field.isNumber ? numbers : texts;
    }

    /**
     * Returns the marks of a column that {@code --where} compares with a number or a time. {@code --missing} is only
     * for values.
     */
    MissingMarks inComparison(Field field) {
        if (field.isTime) {
            return MissingMarks.WORDS;
        }
        return field.key >= 0 && !field.isValue ? usualInNumbers : numbers;
    }
}
