package io.mullion.table.spec;

import io.mullion.table.value.MissingMarks;

/**
 * The rules by which a run reads, orders and writes. A resumed run reads its input again and passes over a number of
 * rows, so it must finish by the rules that it began with, also where a later release has corrected them.
 */
public enum RulesVersion {
    /** The rules of release 0.1.0. */
    V1,
    /** The rules of every new run. */
    V2;

    /** The marks for a missing number, unless {@code --missing} names others. */
    public MissingMarks usualMarksInNumbers() {
        return this == V1 ? MissingMarks.WORDS : MissingMarks.WORDS_AND_SIGNS;
    }
}
