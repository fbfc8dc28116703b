package io.mullion.table.parquet;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A column's type, from either of the format's two ways to state one.
 *
 * @param width the bytes of each value, or 0 if they vary or are bits
 * @param precision the digits of a decimal
 * @param scale the digits after the point, of a decimal or of a time's seconds
 * @param utc whether a time is in UTC, and not on some local clock
 */
record ColumnType(ValueType value, PhysicalType physical, int width, int precision, int scale, boolean utc) {
    /** More than any writer allows, and few enough for arithmetic to stay quick. */
    static final int MAX_DIGITS = 400;

    // The fields of a SchemaElement.
    private static final int TYPE = 1;
    private static final int TYPE_LENGTH = 2;
    private static final int CONVERTED_TYPE = 6;
    private static final int SCALE = 7;
    private static final int PRECISION = 8;
    private static final int LOGICAL_TYPE = 10;

    /** The type of a group that is taken as a whole, or null for a struct, whose fields are columns. */
    static @Nullable ColumnType ofGroup(ThriftStruct element) {
        if (element.has(LOGICAL_TYPE)) {
            return unreadable(
                    switch (element.struct(LOGICAL_TYPE).choice()) {
                        case 2 -> ValueType.MAP;
                        case 3 -> ValueType.LIST;
                        default -> ValueType.UNKNOWN;
                    });
        }
        return switch (element.int32(CONVERTED_TYPE, -1)) {
            case 1, 2 -> unreadable(ValueType.MAP);
            case 3 -> unreadable(ValueType.LIST);
            default -> null;
        };
    }

    static ColumnType unreadable(ValueType value) {
        return new ColumnType(value, PhysicalType.BYTE_ARRAY, 0, 0, 0, false);
    }

    static ColumnType ofLeaf(ThriftStruct element) {
        ColumnType bare = bare(element);
        ColumnType type =
                element.has(LOGICAL_TYPE) ? bare.logical(element.struct(LOGICAL_TYPE)) : bare.converted(element);
        return type.isSound() ? type : unreadable(ValueType.UNKNOWN);
    }

    private static ColumnType bare(ThriftStruct element) {
        PhysicalType physical = PhysicalType.of(element.int32(TYPE));
        int width = physical == PhysicalType.FIXED_LEN_BYTE_ARRAY ? element.int32(TYPE_LENGTH) : physical.width;
        ValueType value = switch (physical) {
            case BOOLEAN -> ValueType.BOOLEAN;
            case INT32, INT64 -> ValueType.SIGNED;
            case INT96 -> ValueType.TIMESTAMP;
            case FLOAT, DOUBLE -> ValueType.FLOATING;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> ValueType.BYTES;
        };
        // INT96 states no zone, but Spark and Hive, which write it, mean UTC.
        return new ColumnType(value, physical, width, 0, 0, physical == PhysicalType.INT96);
    }

    /** The cases and the fields are those of LogicalType in parquet.thrift. */
    private ColumnType logical(ThriftStruct union) {
        int choice = union.choice();
        if (choice == 0) {
            return as(ValueType.UNKNOWN);
        }
        ThriftStruct details = union.struct(choice);
        return switch (choice) {
            case 1, 4, 12 -> as(ValueType.STRING); // Also an enum, and JSON.
            case 5 -> decimal(details.int32(2), details.int32(1));
            case 6 -> as(ValueType.DATE);
            case 7 -> time(ValueType.TIME_OF_DAY, 3 * details.struct(2).choice(), details.flag(1, false));
            case 8 -> time(ValueType.TIMESTAMP, 3 * details.struct(2).choice(), details.flag(1, false));
            case 10 -> as(details.flag(2, true) ? ValueType.SIGNED : ValueType.UNSIGNED);
            case 11 -> this; // Always null.
            case 14 -> as(ValueType.UUID);
            case 15 -> as(ValueType.FLOATING);
            default -> as(ValueType.UNKNOWN);
        };
    }

    /** The cases are those of ConvertedType in parquet.thrift, whose times are all in UTC. */
    private ColumnType converted(ThriftStruct element) {
        return switch (element.int32(CONVERTED_TYPE, -1)) {
            case -1 -> this;
            case 0, 4, 19 -> as(ValueType.STRING); // Also an enum, and JSON.
            case 5 -> decimal(element.int32(PRECISION, 0), element.int32(SCALE, 0));
            case 6 -> as(ValueType.DATE);
            case 7 -> time(ValueType.TIME_OF_DAY, 3, true);
            case 8 -> time(ValueType.TIME_OF_DAY, 6, true);
            case 9 -> time(ValueType.TIMESTAMP, 3, true);
            case 10 -> time(ValueType.TIMESTAMP, 6, true);
            case 11, 12, 13, 14 -> as(ValueType.UNSIGNED);
            case 15, 16, 17, 18 -> as(ValueType.SIGNED);
            case 21 -> as(ValueType.INTERVAL);
            default -> as(ValueType.UNKNOWN);
        };
    }

    private ColumnType as(ValueType meaning) {
        return new ColumnType(meaning, physical, width, 0, 0, false);
    }

    private ColumnType decimal(int digits, int places) {
        return new ColumnType(ValueType.DECIMAL, physical, width, digits, places, false);
    }

    private ColumnType time(ValueType meaning, int places, boolean inUtc) {
        return new ColumnType(meaning, physical, width, 0, places, inUtc);
    }

    /** Whether the meaning fits the way in which values are stored. The decoders rely on it. */
    private boolean isSound() {
        boolean integer = physical == PhysicalType.INT32 || physical == PhysicalType.INT64;
        boolean fixed = physical == PhysicalType.FIXED_LEN_BYTE_ARRAY && width > 0;
        boolean bytes = fixed || physical == PhysicalType.BYTE_ARRAY;
        boolean knownUnit = scale == 3 || scale == 6 || scale == 9;
        return switch (value) {
            case SIGNED, UNSIGNED -> integer;
            case DECIMAL -> (integer || bytes) && scale >= 0 && scale <= MAX_DIGITS;
            case FLOATING -> physical == PhysicalType.FLOAT || physical == PhysicalType.DOUBLE || (fixed && width == 2);
            case DATE -> physical == PhysicalType.INT32;
            case TIMESTAMP -> physical == PhysicalType.INT96 || (physical == PhysicalType.INT64 && knownUnit);
            case TIME_OF_DAY -> integer && knownUnit;
            case STRING, BYTES -> bytes;
            case UUID -> fixed && width == 16;
            case INTERVAL -> fixed && width == 12;
            case BOOLEAN, LIST, MAP, UNKNOWN -> true;
        };
    }

    /** Reads the length of the next plain value, if it has one of its own. */
    int nextLength(ByteCursor in) {
        return width > 0 ? width : in.readInt();
    }
}
