package io.mullion.table.parquet;

import java.math.BigDecimal;

/** The digits that the exact numbers of a column need, and so the type that holds them all. */
final class ExactRange {
    /**
     * As many as a long has. With all 38 digits taken, no type would hold the columns of two files whose scales differ,
     * and DuckDB would round one.
     */
    private static final int USUAL_WHOLE_DIGITS = 19;

    private boolean any;
    private boolean allFitLong = true;
    private int wholeDigits;
    private int givenScale;
    /** Without the zeros at the end of fractions. */
    private int neededScale;

    void add(BigDecimal value) {
        any = true;
        givenScale = Math.max(givenScale, value.scale());
        if (value.scale() > neededScale) {
            neededScale = Math.max(neededScale, value.stripTrailingZeros().scale());
        }
        if (value.signum() != 0) {
            int whole = value.precision() - value.scale();
            wholeDigits = Math.max(wholeDigits, whole);
            allFitLong &= whole <= 18 || value.toBigInteger().bitLength() < Long.SIZE;
        }
    }

    StoredField field(String name) {
        int room = StoredField.DECIMAL_DIGITS - wholeDigits;
        if (!any) {
            // A tool that reads many files casts all to the types of the first, and an integer would cut fractions off.
            return new StoredField(name, ParquetField.Type.DOUBLE);
        } else if (givenScale == 0 && allFitLong) {
            return new StoredField(name, ParquetField.Type.LONG);
        } else if (neededScale <= room) {
            int scale = Math.min(givenScale, room);
            int precision = Math.min(StoredField.DECIMAL_DIGITS, Math.max(wholeDigits, USUAL_WHOLE_DIGITS) + scale);
            return new StoredField(name, ParquetField.Type.EXACT, precision, scale);
        }
        return new StoredField(name, ParquetField.Type.TEXT);
    }
}
