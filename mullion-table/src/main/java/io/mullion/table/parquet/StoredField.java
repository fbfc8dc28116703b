package io.mullion.table.parquet;

import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** A column as it is written. One that is still exact is a decimal with this precision and scale. */
record StoredField(String name, ParquetField.Type type, int precision, int scale) {
    /** The most that DuckDB, Polars and Spark read. */
    static final int DECIMAL_DIGITS = 38;

    static final int DECIMAL_BYTES = 16;

    StoredField(String name, ParquetField.Type type) {
        this(name, type, 0, 0);
    }

    /** The column as the footer states it. The converted types are for older readers. */
    SchemaElement element() {
        SchemaElement element = new SchemaElement(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
        return switch (type) {
            case TEXT ->
                element.setType(Type.BYTE_ARRAY)
                        .setConverted_type(ConvertedType.UTF8)
                        .setLogicalType(LogicalType.STRING(new StringType()));
            case LONG -> element.setType(Type.INT64);
            case TIMESTAMP ->
                element.setType(Type.INT64)
                        .setConverted_type(ConvertedType.TIMESTAMP_MILLIS)
                        .setLogicalType(
                                LogicalType.TIMESTAMP(new TimestampType(true, TimeUnit.MILLIS(new MilliSeconds()))));
            case DOUBLE -> element.setType(Type.DOUBLE);
            case EXACT ->
                element.setType(Type.FIXED_LEN_BYTE_ARRAY)
                        .setType_length(DECIMAL_BYTES)
                        .setConverted_type(ConvertedType.DECIMAL)
                        .setPrecision(precision)
                        .setScale(scale)
                        .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)));
        };
    }

    /** As much of the type as parquet-column needs to encode values and to order them. */
    PrimitiveType primitive() {
        return switch (type) {
            case TEXT -> Types.optional(PrimitiveTypeName.BINARY).named(name);
            case LONG, TIMESTAMP -> Types.optional(PrimitiveTypeName.INT64).named(name);
            case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE).named(name);
            case EXACT ->
                Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                        .length(DECIMAL_BYTES)
                        .as(LogicalTypeAnnotation.decimalType(scale, precision))
                        .named(name);
        };
    }
}
