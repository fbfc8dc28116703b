package io.mullion.table.input;

import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RulesVersion;
import io.mullion.table.value.Missing;
import java.util.List;

/** Which marks stand for "no value" in which column. */
public final class MissingMarks {
    private final Missing texts;
    private final Missing numbers;
    private final Missing usualInNumbers;

    public MissingMarks(InputSpec spec) {
        List<String> stated = spec.dialect().missing();
        usualInNumbers = spec.rules() == RulesVersion.V1 ? Missing.WORDS : Missing.WORDS_AND_SIGNS;
        texts = stated.isEmpty() ? Missing.WORDS : Missing.only(stated);
        numbers = stated.isEmpty() ? usualInNumbers : texts;
    }

    /** Those of a column that is aggregated. */
    public Missing inValue(Field field) {
        return field.number >= 0 ? numbers : texts;
    }

    /** Those of a column that {@code --where} compares with a number or a time. {@code --missing} is only for values. */
    Missing inComparison(Field field) {
        if (field.isTime) {
            return Missing.WORDS;
        }
        return field.key >= 0 && !field.isValue ? usualInNumbers : numbers;
    }
}
