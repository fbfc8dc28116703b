package io.mullion.cli.input;

import io.mullion.cli.row.Columns;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A used column, with its index in each role that it has, or -1. */
final class Field {
    final String name;

    /** Its place among the used columns. */
    final int index;

    final boolean isTime;
    final int key;
    final int number;
    final int text;

    /** The position of the last row that had this field; negative while none has. */
    long lastRow = -1;

    private Field(String name, int index, Columns columns) {
        this.index = index;
        this.name = name;
        this.isTime = name.equals(columns.time());
        this.key = columns.keys().indexOf(name);
        this.number = columns.numbers().indexOf(name);
        this.text = columns.texts().indexOf(name);
    }

    static List<Field> allOf(Columns columns) {
        Set<String> names = new LinkedHashSet<>();
        if (columns.time() != null) {
            names.add(columns.time());
        }
        names.addAll(columns.keys());
        names.addAll(columns.numbers());
        names.addAll(columns.texts());
        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            fields.add(new Field(name, fields.size(), columns));
        }
        return fields;
    }
}
