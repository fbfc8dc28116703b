package io.mullion.table.parquet;

import io.mullion.table.error.Text;

/** A column of a file: a field that is no struct. A list or a map is one column, which cannot be read. */
final class ParquetColumn {
    /** What a column holds, and so which vector it is read into. */
    enum Kind {
        /** Read into a {@link TimeVector}. */
        TIMESTAMP,
        /** Read into a {@link TimeVector}, as midnight without a zone. */
        DATE,
        /** Read into a {@link DecimalVector}. */
        INTEGER,
        /** Read into a {@link DecimalVector}. */
        DECIMAL,
        /** Read into a {@link DoubleVector}. */
        FLOATING,
        /** Read into a {@link BooleanVector}. */
        BOOLEAN,
        /** Read into a {@link TextVector}: strings, enums, JSON, UUIDs, times of day, intervals and raw bytes. */
        TEXT,
        LIST,
        MAP,
        /** Such as a variant or a geometry. */
        UNSUPPORTED
    }

    final ColumnType type;
    /** The place of its chunk in each row group. */
    final int chunk;
    /** The definition level of a value that is not null: how many fields on its path are optional. */
    final int definedLevel;

    private final String name;

    ParquetColumn(String name, ColumnType type, int chunk, int definedLevel) {
        this.name = name;
        this.type = type;
        this.chunk = chunk;
        this.definedLevel = definedLevel;
    }

    /** The names on its path, joined by dots. Two columns may have the same. */
    String name() {
        return name;
    }

    Kind kind() {
        return type.value().kind;
    }

    ParquetVector newVector(int capacity) {
        return switch (kind()) {
            case TIMESTAMP, DATE -> new TimeVector(type, capacity);
            case INTEGER, DECIMAL -> new DecimalVector(type, capacity);
            case FLOATING -> new DoubleVector(type, capacity);
            case BOOLEAN -> new BooleanVector(capacity);
            case TEXT -> new TextVector(type, capacity);
            case LIST -> throw refusal("is a list", "Unnest it first, so that each row has one value");
            case MAP -> throw refusal("is a map", "Give the entry that you need a column of its own first");
            case UNSUPPORTED ->
                throw refusal("has a type that Mullion cannot read", "Cast it to text, a number or a time first");
        };
    }

    private ParquetException refusal(String problem, String cure) {
        return new ParquetException("The column " + Text.quote(name) + " " + problem, cure);
    }
}
