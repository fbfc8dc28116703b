package io.mullion.table.input;

import io.mullion.table.error.Suggestions;
import io.mullion.table.error.UsageException;
import io.mullion.table.expr.FlagLocation;
import io.mullion.table.row.Columns;
import io.mullion.table.spec.Condition;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RowProgram;
import io.mullion.table.value.TextNormalizer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A used column of the input, with its index in each role that it has, or -1. One that only conditions and expressions
 * read has none.
 */
public final class Field {
    public final String name;
    /** The name as {@link TextNormalizer#fold} gives it. */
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
    /** Whether an aggregate or an expression reads it as a number. */
    public final boolean isNumber;
    /** Whether it is the time, or an expression reads it as one. */
    final boolean holdsTimes;
    /** A flag for which its numbers must fit a double, or null. */
    final @Nullable String doubleFor;

    /** The position of the last row that had this field; negative while none has. */
    public long lastRow = -1;

    /** Where an expression first names it, or null. */
    private final @Nullable FlagLocation location;

    private final List<String> lets;

    private Field(String name, int index, InputSpec spec, RowProgram.@Nullable UsedColumn use) {
        Columns columns = spec.columns();
        this.index = index;
        this.name = name;
        this.folded = TextNormalizer.fold(name);
        this.isTime = spec.timeColumns().contains(name);
        this.key = spec.keyColumns().indexOf(name);
        this.number = columns.numbers().indexOf(name);
        this.text = columns.texts().indexOf(name);
        this.isValue = number >= 0 || text >= 0;
        this.isNumber = number >= 0 || (use != null && use.isNumber());
        this.holdsTimes = isTime || (use != null && use.isTime());
        this.doubleFor = columns.doubles().get(name);
        this.location = use == null ? null : use.location();
        this.lets = spec.program().lets();
    }

    /** The columns of the time come first. */
    static List<Field> allOf(InputSpec spec) {
        Set<String> names = new LinkedHashSet<>(spec.timeColumns());
        names.addAll(spec.keyColumns());
        names.addAll(spec.columns().numbers());
        names.addAll(spec.columns().texts());
        names.remove(Columns.COMPUTED);
        for (Condition condition : spec.where()) {
            if (!spec.program().compared().containsKey(condition.column())) {
                names.add(condition.column());
            }
        }
        Map<String, RowProgram.UsedColumn> uses = new HashMap<>();
        for (RowProgram.UsedColumn use : spec.program().inputs()) {
            names.add(use.name());
            uses.put(use.name(), use);
        }
        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            fields.add(new Field(name, fields.size(), spec, uses.get(name)));
        }
        return fields;
    }

    /**
     * Returns the error for an input that lacks it, with the nearest name, and its place in an expression.
     *
     * @param sentences what the input lacks and has
     * @param names those of the input's columns
     * @param advice further sentences, each after a space
     */
    public UsageException unknown(String sentences, Collection<String> names, String advice) {
        List<String> known = new ArrayList<>(names);
        known.addAll(lets);
        String nearest = Suggestions.didYouMean(name, known);
        if (location == null) {
            return new UsageException(sentences + (nearest.isEmpty() ? adviceOnName() : nearest) + advice);
        }
        String cure = lets.contains(name)
                ? " A --let can use only the --let columns that come before it."
                : nearest.isEmpty() ? " If you mean a text and not a column, put it in 'single quotes'." : nearest;
        return location.refuse(sentences + cure + advice);
    }

    /** A flag that takes one column's name is sometimes given a formula, or a list. */
    private String adviceOnName() {
        if (name.matches("\\w+\\(.*\\)")) {
            return " To compute a column, name it with --let NAME=EXPR, and use that name here.";
        }
        return key >= 0 && name.contains(",") ? " For several keys, repeat the flag: --key A --key B." : "";
    }
}
