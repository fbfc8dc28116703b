package io.mullion.table.parquet;

/** What stored values mean. */
enum ValueType {
    BOOLEAN(ParquetColumn.Kind.BOOLEAN),
    SIGNED(ParquetColumn.Kind.INTEGER),
    UNSIGNED(ParquetColumn.Kind.INTEGER),
    DECIMAL(ParquetColumn.Kind.DECIMAL),
    FLOATING(ParquetColumn.Kind.FLOATING),
    DATE(ParquetColumn.Kind.DATE),
    TIMESTAMP(ParquetColumn.Kind.TIMESTAMP),
    STRING(ParquetColumn.Kind.TEXT),
    BYTES(ParquetColumn.Kind.TEXT),
    UUID(ParquetColumn.Kind.TEXT),
    TIME_OF_DAY(ParquetColumn.Kind.TEXT),
    INTERVAL(ParquetColumn.Kind.TEXT),
    LIST(ParquetColumn.Kind.LIST),
    MAP(ParquetColumn.Kind.MAP),
    UNKNOWN(ParquetColumn.Kind.UNSUPPORTED);

    final ParquetColumn.Kind kind;

    ValueType(ParquetColumn.Kind kind) {
        this.kind = kind;
    }
}
