package io.mullion.table.input;

import io.mullion.table.row.Columns;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.InputSpec;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A used column, with its index in each role that it has, or -1. One that is only filtered by has none. */
public final class Field {
    public final String name;

    /** The name as {@link Names#fold} gives it. */
    public final String folded;

    /** Its place among the used columns. */
    public final int index;

    /** Whether it holds the time, or a part of it. */
    public final boolean isTime;

    public final int key;
    public final int number;
    final int text;

    /** Whether it is a number or a text, and so may be missing. */
    final boolean isValue;

    /** A flag for which its numbers must fit a double, or null. */
    final @Nullable String doubleFor;

    /** The position of the last row that had this field; negative while none has. */
    public long lastRow = -1;

    private Field(String name, int index, Columns columns) {
        this.index = index;
        this.name = name;
        this.folded = Names.fold(name);
        this.isTime = columns.times().contains(name);
        this.key = columns.keys().indexOf(name);
        this.number = columns.numbers().indexOf(name);
        this.text = columns.texts().indexOf(name);
        this.isValue = number >= 0 || text >= 0;
        this.doubleFor = columns.doubles().get(name);
    }

    /** The columns of the time come first. */
    static List<Field> allOf(InputSpec spec) {
        Columns columns = spec.columns();
        Set<String> names = new LinkedHashSet<>(columns.times());
        names.addAll(columns.keys());
        names.addAll(columns.numbers());
        names.addAll(columns.texts());
        for (Condition condition : spec.where()) {
            names.add(condition.column());
        }
        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            fields.add(new Field(name, fields.size(), columns));
        }
        return fields;
    }
}
