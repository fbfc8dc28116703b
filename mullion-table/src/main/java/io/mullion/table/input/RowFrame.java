package io.mullion.table.input;

import io.mullion.table.error.BadValueException;
import io.mullion.table.expr.EvaluationFrame;
import io.mullion.table.row.Row;
import io.mullion.table.spec.InputSpec;
import io.mullion.table.spec.RowProgram;
import io.mullion.table.value.MissingMarks;
import io.mullion.table.value.Spaces;
import io.mullion.table.value.TextNormalizer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives expressions the cells of one row, and converts each only when it is asked for. So a row that a condition drops
 * may hold anything else. Workers override its shortcuts.
 *
 * <p>Its inputs are those of the {@link RowProgram}, and then all fields.
 */
class RowFrame extends EvaluationFrame {
    final ValueParser values;
    final List<Field> fields;

    private final Field[] inputs;
    private RawRows rows;
    private int row;

    RowFrame(InputSpec spec, ValueParser values, RawRows rows) {
        super(spec.conventions());
        this.values = values;
        this.rows = rows;
        this.fields = Field.allOf(spec);
        List<Field> all = new ArrayList<>();
        for (RowProgram.UsedColumn use : spec.program().inputs()) {
            all.add(named(use.name()));
        }
        all.addAll(fields);
        this.inputs = all.toArray(new Field[0]);
    }

    /** Returns a frame for the rows of the general path. */
    static RowFrame of(InputSpec spec, ValueParser values) {
        return new RowFrame(spec, values, new RawRows(0));
    }

    final void moveTo(RawRows others, int index) {
        rows = others;
        row = index;
        nextRow();
    }

    final Field named(String name) {
        for (Field field : fields) {
            if (field.name.equals(name)) {
                return field;
            }
        }
        throw new IllegalArgumentException(name);
    }

    final Field field(int input) {
        return inputs[input];
    }

    final int inputOf(Field field) {
        return inputs.length - fields.size() + field.index;
    }

    /** Makes sure that the rows have the field's text, and for a part of the time, that of all parts. */
    void load(Field field) {}

    /** A shortcut: reads a number that is surely one, or else returns a negative scale. */
    int plainNumber(Field field) {
        return Row.MISSING;
    }

    /** A shortcut for the row's time, like {@link #plainNumber}. The scale may also be {@link Row#LARGE}. */
    int plainTime() {
        return Row.MISSING;
    }

    /** The field's text, composed as keys are. That of an absent one is empty. */
    String cell(Field field) {
        load(field);
        return TextNormalizer.compose(rows.string(row, field.index));
    }

    @Override
    protected final @Nullable String text(int input) {
        String cell = cell(inputs[input]);
        return values.missing.inValue(inputs[input]).matches(cell) ? null : cell;
    }

    @Override
    protected final @Nullable String written(int input) {
        String cell = cell(inputs[input]);
        return cell.isEmpty() ? null : cell;
    }

    @Override
    protected final int number(int input) {
        int scale = plainNumber(inputs[input]);
        return scale >= 0 ? scale : number(inputs[input], values.missing.inValue(inputs[input]));
    }

    final int number(Field field, MissingMarks marks) {
        load(field);
        int from = start(field);
        int to = Spaces.end(rows.text, from, rows.end(row, field.index));
        try {
            return marks.matches(rows.text, from, to) ? Row.MISSING : set(values.number(rows, row, field, from, to));
        } catch (BadValueException e) {
            throw ValueParser.flaw(rows, row, field, e);
        }
    }

    @Override
    protected final int time(int input) {
        Field field = inputs[input];
        if (field.isTime) {
            int scale = plainTime();
            return scale != Row.MISSING ? scale : rowTime(field);
        }
        String cell = cell(field);
        try {
            return reader().time(cell);
        } catch (BadValueException e) {
            load(field);
            throw ValueParser.flaw(rows, row, field, e);
        }
    }

    private int rowTime(Field part) {
        load(part);
        int from = start(part);
        int to = Spaces.end(rows.text, from, rows.end(row, part.index));
        if (values.missing.inComparison(part).matches(rows.text, from, to)) {
            return Row.MISSING;
        }
        try {
            return setTime(
                    values.time(rows, row, part, from, to), values.timeDetails().picos());
        } catch (BadValueException e) {
            throw values.timeFlaw(rows, row, part, e);
        }
    }

    private int start(Field field) {
        return Spaces.start(rows.text, rows.start(row, field.index), rows.end(row, field.index));
    }
}
