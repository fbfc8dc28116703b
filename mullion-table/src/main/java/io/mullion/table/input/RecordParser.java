package io.mullion.table.input;

/** Reads the values of a topic's records, each of which is one row, in one format. */
public interface RecordParser {
    /** Begins a row in the builder, and gives it its fields or its flaw. */
    void read(String value);

    /** Makes a space of each character that ends a line. */
    static String onOneLine(String value) {
        return value.replace('\r', ' ').replace('\n', ' ');
    }
}
