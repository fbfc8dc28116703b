package io.mullion.table.parquet;

/** How values are stored, in the order of the format's numbers. */
enum PhysicalType {
    BOOLEAN(0),
    INT32(4),
    INT64(8),
    INT96(12),
    FLOAT(4),
    DOUBLE(8),
    BYTE_ARRAY(0),
    FIXED_LEN_BYTE_ARRAY(0);

    /** The bytes of a value, or 0 if the type alone does not tell. */
    final int width;

    PhysicalType(int width) {
        this.width = width;
    }

    static PhysicalType of(int number) {
        if (number < 0 || number >= values().length) {
            throw ParquetException.damaged("a column has no known type");
        }
        return values()[number];
    }
}
