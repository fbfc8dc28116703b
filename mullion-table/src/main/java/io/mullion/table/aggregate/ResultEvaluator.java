package io.mullion.table.aggregate;

import io.mullion.table.error.DataException;
import io.mullion.table.error.RowException;
import io.mullion.table.error.Text;
import io.mullion.table.expr.Conventions;
import io.mullion.table.expr.DataType;
import io.mullion.table.expr.EpochSeconds;
import io.mullion.table.expr.EvaluationFrame;
import io.mullion.table.expr.Expression;
import io.mullion.table.row.Key;
import io.mullion.table.row.Row;
import io.mullion.table.spec.ResultProgram;
import io.mullion.table.spec.ResultProgram.Origin;
import io.mullion.table.spec.ResultProgram.ResultInput;
import io.mullion.table.value.Cells;
import io.mullion.table.value.Decimal;
import io.mullion.table.value.TimePrinter;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.TrailingResult;
import io.mullion.windows.Window;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Computes the outputs of a result from its aggregates, and applies {@code --having}.
 *
 * <p>Outputs have the form of {@link RowAggregate}'s results, with times and conditions as numbers, and are an empty
 * array if the result is left out. Checkpoints hold them for {@code --top}.
 */
public final class ResultEvaluator extends EvaluationFrame {
    private static final Object[] LEFT_OUT = {};

    private final ResultProgram program;
    private final ResultInput[] inputs;
    private final Expression[] expressions;
    /** By output, the input that it is, or null. */
    private final @Nullable ResultInput[] copied;

    private final boolean isPlain;
    private final boolean hasNumbersToSpell;
    private final TimePrinter times;
    private final ZoneId zone;

    private Key key = Key.NONE;
    private Window window = GlobalWindow.get();
    private Timing timing = Timing.ON_TIME;
    private @Nullable Row row;
    /** By length. */
    private List<@Nullable Object[]> aggregates = List.of();

    public ResultEvaluator(ResultProgram program, Conventions conventions) {
        super(conventions);
        this.program = program;
        this.isPlain = program.isPlain();
        this.zone = conventions.zone();
        this.times = new TimePrinter(zone);
        this.inputs = program.inputs().toArray(new ResultInput[0]);
        this.expressions = new Expression[program.outputs().size()];
        this.copied = new ResultInput[expressions.length];
        boolean spells = false;
        for (int i = 0; i < expressions.length; i++) {
            expressions[i] = program.outputs().get(i).expression();
            copied[i] = program.inputOf(i);
            spells |= !isRowTime(copied[i])
                    && (expressions[i].type == DataType.TIME || expressions[i].type == DataType.CONDITION);
        }
        this.hasNumbersToSpell = spells;
    }

    /** Returns the outputs for a result of {@link RowAggregate}. */
    public @Nullable Object[] outputs(Key itsKey, Window itsWindow, Timing itsTiming, @Nullable Object[] result) {
        if (isPlain) {
            return result;
        }
        key = itsKey;
        window = itsWindow;
        timing = itsTiming;
        aggregates = Collections.singletonList(result);
        return compute();
    }

    /** Returns the outputs for a row with its trailing aggregates. */
    public @Nullable Object[] outputs(TrailingResult<Row, @Nullable Object[]> result) {
        row = result.element();
        key = row.key();
        aggregates = result.values();
        return compute();
    }

    private @Nullable Object[] compute() {
        nextRow();
        try {
            if (program.having() != null && !program.having().holds(this)) {
                return LEFT_OUT;
            }
            boolean estimate = false;
            for (int i = 0; i < aggregates.size(); i++) {
                estimate |= aggregates.get(i).length > program.aggregates().size();
            }
            @Nullable Object[] outputs = new Object[expressions.length + (estimate ? 1 : 0)];
            for (int i = 0; i < expressions.length; i++) {
                outputs[i] = output(i);
            }
            return outputs;
        } catch (RowException e) {
            throw new DataException(
                    (key.size() == 0 ? "In a result, " : "In a result of the key " + Text.quote(key.toString()) + ", ")
                            + e.getMessage()
                            + " Drop such rows with --filter, or handle such values with \"case when\".");
        }
    }

    /** Most outputs are just an input, and there can be a result for each row. */
    private @Nullable Object output(int index) {
        ResultInput input = copied[index];
        if (input != null && input.origin() == Origin.AGGREGATE) {
            return aggregate(input);
        }
        if (isRowTime(input)) {
            return row().picos() == 0
                    ? times.cell(row().time())
                    : EpochSeconds.print(get(setTime(row().time(), row().picos())), zone);
        }
        return expressions[index].value(this);
    }

    private static boolean isRowTime(@Nullable ResultInput input) {
        return input != null && input.origin() == Origin.ROW_TIME;
    }

    public static boolean isLeftOut(@Nullable Object[] outputs) {
        return outputs.length == 0;
    }

    /** Whether any aggregate behind these outputs is an estimate. */
    public boolean hasEstimate(@Nullable Object[] outputs) {
        return outputs.length > expressions.length;
    }

    /** Returns outputs as the {@linkplain Cells values} that are written. */
    public @Nullable Object[] cells(@Nullable Object[] outputs) {
        if (!hasNumbersToSpell && !hasEstimate(outputs)) {
            return outputs;
        }
        @Nullable Object[] cells = Arrays.copyOf(outputs, expressions.length);
        for (int i = 0; i < cells.length; i++) {
            if (expressions[i].type == DataType.TIME && cells[i] instanceof BigDecimal seconds) {
                cells[i] = EpochSeconds.print(seconds, zone);
            } else if (expressions[i].type == DataType.CONDITION && cells[i] instanceof BigDecimal truth) {
                cells[i] = Boolean.toString(truth.signum() != 0);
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

    private Row row() {
        return Objects.requireNonNull(row);
    }

    private @Nullable Object aggregate(ResultInput input) {
        return aggregates.get(input.length())[input.index()];
    }

    @Override
    protected int number(int index) {
        ResultInput input = inputs[index];
        if (input.origin() == Origin.KEY) {
            return reader().printed(text(index));
        }
        if (input.origin() == Origin.ROW_NUMBER) {
            Decimal number = row().number(input.index());
            return number == null ? Row.MISSING : set(number);
        }
        Object value = aggregate(input);
        return value == null ? Row.MISSING : set(Decimal.of(Cells.number(value)));
    }

    @Override
    protected int time(int index) {
        return switch (inputs[index].origin()) {
            case WINDOW_START -> setTime(((TimeWindow) window).getStart(), 0);
            case WINDOW_END -> setTime(((TimeWindow) window).getEnd(), 0);
            case ROW_TIME -> setTime(row().time(), row().picos());
            case KEY -> reader().printedTime(text(index));
            default -> number(index);
        };
    }

    @Override
    protected @Nullable String text(int index) {
        ResultInput input = inputs[index];
        return switch (input.origin()) {
            case TIMING -> timing.name().toLowerCase(Locale.ROOT);
            case KEY -> key.part(input.index()).isEmpty() ? null : key.part(input.index());
            case ROW_TEXT -> row().text(input.index());
            default -> (String) aggregate(input);
        };
    }

    @Override
    protected @Nullable String written(int index) {
        return text(index);
    }
}
