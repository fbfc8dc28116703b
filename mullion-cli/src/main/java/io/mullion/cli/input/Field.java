package io.mullion.cli.input;

import io.mullion.cli.row.Columns;

/** A used column, with its index in each role that it has, or -1. */
final class Field {
    final String name;
    final boolean isTime;
    final int key;
    final int number;
    final int text;

    /** The position of the last row that had this field; negative while none has. */
    long lastRow = -1;

    Field(String name, Columns columns) {
        this.name = name;
        this.isTime = name.equals(columns.time());
        this.key = columns.keys().indexOf(name);
        this.number = columns.numbers().indexOf(name);
        this.text = columns.texts().indexOf(name);
    }
}
