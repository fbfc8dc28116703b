package io.mullion.table.aggregate;

import io.mullion.table.error.DataException;
import io.mullion.table.error.RowException;
import io.mullion.table.error.Text;
import io.mullion.table.expr.Conventions;
import io.mullion.table.expr.DataType;
import io.mullion.table.expr.Frame;
import io.mullion.table.expr.Seconds;
import io.mullion.table.row.Key;
import io.mullion.table.row.Row;
import io.mullion.table.spec.ResultProgram;
import io.mullion.table.value.Cells;
import io.mullion.table.value.Decimal;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Computes the outputs of a result from its aggregates, and applies {@code --having}.
 *
 * <p>Outputs have the form of {@link RowAggregate}'s results, with times and conditions as numbers, and are an empty array
 * if the result is left out. Checkpoints hold them for {@code --top}.
 */
public final class ResultEvaluator extends Frame {
    private static final Object[] LEFT_OUT = {};

    private final ResultProgram program;
    private final boolean isPlain;
    private final boolean hasOnlyNumbersAndTexts;
    private final ZoneId zone;
    private Key key = Key.NONE;
    private Window window = GlobalWindow.get();
    private Timing timing = Timing.ON_TIME;
    private @Nullable Object[] aggregates = {};

    public ResultEvaluator(ResultProgram program, Conventions conventions) {
        super(conventions);
        this.program = program;
        this.isPlain = program.isPlain();
        this.zone = conventions.zone();
        boolean ordinary = true;
        for (ResultProgram.OutputValue output : program.outputs()) {
            ordinary &= output.expression().type == DataType.NUMBER || output.expression().type == DataType.TEXT;
        }
        this.hasOnlyNumbersAndTexts = ordinary;
    }

    /** Returns the outputs for a result of {@link RowAggregate}. */
    public @Nullable Object[] outputs(Key itsKey, Window itsWindow, Timing itsTiming, @Nullable Object[] result) {
        if (isPlain) {
            return result;
        }
        key = itsKey;
        window = itsWindow;
        timing = itsTiming;
        aggregates = result;
        nextRow();
        try {
            if (program.having() != null && !program.having().holds(this)) {
                return LEFT_OUT;
            }
            int count = program.outputs().size();
            @Nullable
            Object[] outputs =
                    new Object[count + result.length - program.aggregates().size()];
            for (int i = 0; i < count; i++) {
                outputs[i] = program.outputs().get(i).expression().value(this);
            }
            return outputs;
        } catch (RowException e) {
            throw new DataException(
                    (key.size() == 0 ? "In a result, " : "In a result of the key " + Text.quote(key.toString()) + ", ")
                            + e.getMessage() + " Drop such rows with --filter, or set the case apart with case.");
        }
    }

    public static boolean isLeftOut(@Nullable Object[] outputs) {
        return outputs.length == 0;
    }

    /** Whether any aggregate behind these outputs is an estimate. */
    public boolean hasEstimate(@Nullable Object[] outputs) {
        return outputs.length > program.outputs().size();
    }

    /** Returns outputs as the {@linkplain Cells values} that are written. */
    public @Nullable Object[] cells(@Nullable Object[] outputs) {
        if (hasOnlyNumbersAndTexts && !hasEstimate(outputs)) {
            return outputs;
        }
        @Nullable Object[] cells = Arrays.copyOf(outputs, program.outputs().size());
        for (int i = 0; i < cells.length; i++) {
            if (cells[i] instanceof BigDecimal number) {
                cells[i] = switch (program.outputs().get(i).expression().type) {
                    case TIME -> Seconds.print(number, zone);
                    case CONDITION -> Boolean.toString(number.signum() != 0);
                    default -> number;
                };
            }
        }
        return cells;
    }

    /** Compares outputs by the first, which is no text. A missing one is the least, but for those that are left out. */
    public static int compareFirst(@Nullable Object[] a, @Nullable Object[] b) {
        if (isLeftOut(a) || isLeftOut(b)) {
            return Boolean.compare(!isLeftOut(a), !isLeftOut(b));
        }
        Object first = a[0];
        Object second = b[0];
        return first == null || second == null
                ? Boolean.compare(first != null, second != null)
                : Cells.number(first).compareTo(Cells.number(second));
    }

    private @Nullable Object aggregate(int input) {
        return aggregates[input - ResultProgram.FIRST_KEY - program.keys()];
    }

    @Override
    protected int number(int input) {
        Object value = aggregate(input);
        return value == null ? Row.MISSING : set(Decimal.of(Cells.number(value)));
    }

    @Override
    protected int time(int input) {
        if (input <= ResultProgram.WINDOW_END && window instanceof TimeWindow bounds) {
            return setTime(input == ResultProgram.WINDOW_START ? bounds.getStart() : bounds.getEnd(), 0);
        }
        return number(input);
    }

    @Override
    protected @Nullable String text(int input) {
        if (input == ResultProgram.TIMING) {
            return timing.name().toLowerCase(Locale.ROOT);
        }
        int part = input - ResultProgram.FIRST_KEY;
        if (part < program.keys()) {
            return key.part(part).isEmpty() ? null : key.part(part);
        }
        return (String) aggregate(input);
    }

    @Override
    protected @Nullable String written(int input) {
        return text(input);
    }
}
