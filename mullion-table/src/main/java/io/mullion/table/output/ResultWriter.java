package io.mullion.table.output;

import io.mullion.table.resume.RunPosition;
import io.mullion.table.spec.OutputSpec;
import io.mullion.table.value.TimePrinter;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes results in the chosen format. Nothing, not even a header, is written before the first result or the end.
 *
 * <p>Many results are spelled and written on a second thread. So call {@link #await} before touching the destination or
 * the formulas.
 */
public final class ResultWriter {
    private final OutputSpec spec;
    private final Outlet destination;
    private final Formulas formulas;
    private final boolean terminal;
    private final Path temporaryFolder;
    private final Consumer<String> warnings;
    private final TimePrinter starts;
    private final TimePrinter ends;
    private final BackgroundConsumer<Result> background =
            new BackgroundConsumer<>(this::writeNow, new Result.Codec()::heapBytes);
    private @Nullable ResultLayout layout;
    private long timestamp;

    /** @param terminal whether standard output is a terminal */
    public ResultWriter(
            OutputSpec spec,
            Outlet destination,
            boolean terminal,
            Formulas formulas,
            Path temporaryFolder,
            Consumer<String> warnings) {
        this.temporaryFolder = temporaryFolder;
        this.warnings = warnings;
        this.formulas = formulas;
        this.spec = spec;
        this.destination = destination;
        this.terminal = terminal && destination instanceof Destination file && file.isStandardOutput();
        this.starts = new TimePrinter(spec.zone());
        this.ends = new TimePrinter(spec.zone());
    }

    /** May report the failure to write an earlier result. */
    public void write(Result result) {
        background.accept(result);
    }

    /** Returns when the layout has had all results so far. All other methods wait for that too. */
    public void await() {
        background.await();
    }

    private void writeNow(Result result) {
        @Nullable Object[] cells = new Object[spec.columns().size()];
        timestamp = result.end - 1;
        int keys = result.key.size();
        int valuesAt = cells.length - result.values.length;
        for (int i = 0; i < keys; i++) {
            cells[i] = result.key.part(i);
        }
        if (spec.hasBounds()) {
            cells[keys] = starts.cell(result.start);
            cells[keys + 1] = ends.cell(result.end);
        }
        if (spec.hasTiming()) {
            cells[valuesAt - 1] = result.timing.name().toLowerCase(Locale.ROOT);
        }
        System.arraycopy(result.values, 0, cells, valuesAt, result.values.length);
        try {
            layout().write(cells);
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }

    private ResultLayout layout() throws IOException {
        if (layout == null) {
            layout = newLayout();
            layout.begin();
        }
        return layout;
    }

    private ResultLayout newLayout() throws IOException {
        if (destination instanceof RecordOutlet records) {
            return new RecordLayout(records, spec, () -> timestamp);
        }
        Writer out = ((Destination) destination).writer();
        return switch (spec.format()) {
            case CSV -> new CsvLayout(out, spec.columns(), terminal, formulas);
            case JSONL -> new JsonLinesLayout(out, spec.columns(), terminal);
            case TABLE -> new TableLayout(out, spec.columns());
            case PARQUET ->
                new ParquetLayout(((Destination) destination).bytes(), spec.columns(), temporaryFolder, warnings);
        };
    }

    /** Gives the destination all that can no longer change, and stores what it takes to go on from there. */
    public void save(RunPosition position) {
        await();
        position.put("output.begun", layout != null);
        try {
            if (layout != null) {
                layout.save(position);
            }
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }

    /** Goes on from {@link #save}, once the destination has. */
    public void resume(RunPosition position) {
        try {
            if (position.flag("output.begun")) {
                layout = newLayout();
                layout.resume(position);
            }
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }

    /** Gives the destination all results so far. */
    public void flush() {
        await();
        try {
            if (layout != null) {
                layout.flush();
            }
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }

    /** Frees what the layout holds. */
    public void close() {
        try (background) {
            await();
            if (layout != null) {
                layout.close();
            }
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }

    /** Completes the output, which is just a header if there were no results. */
    public void finish() {
        await();
        try {
            layout().end();
        } catch (IOException e) {
            throw destination.failure(e);
        }
    }
}
