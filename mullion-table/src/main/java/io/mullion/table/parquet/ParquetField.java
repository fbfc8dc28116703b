package io.mullion.table.parquet;

/** A column to be written. Any of its values may be null. */
public record ParquetField(String name, Type type) {
    /** What a column's values are given as, and stored as. */
    public enum Type {
        /** A {@code String}. */
        TEXT,
        /** A {@code Long}. */
        LONG,
        /** A {@code Long} of milliseconds since 1970, stored as an instant. */
        TIMESTAMP,
        /** Any {@code Number}, stored as the nearest double. */
        DOUBLE,
        /**
         * A {@code BigDecimal} of any scale. The column's type is the first of these that holds all its values exactly:
         * a 64-bit integer, or a decimal of up to 38 digits with the greatest scale that any value has. If neither
         * does, the column is text, in plain digits. Without any value it is a double.
         */
        EXACT
    }
}
