package io.mullion.cli.watch;

import io.mullion.cli.run.RunAggregates;
import io.mullion.cli.run.RunSummary;
import io.mullion.cli.run.Watcher;
import io.mullion.cli.spec.RunSpec;
import io.mullion.table.aggregate.ResultEvaluator;
import io.mullion.table.error.Text;
import io.mullion.table.row.Key;
import io.mullion.table.row.Row;
import io.mullion.table.value.Cells;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.TrailingResult;
import io.mullion.windows.Window;
import io.mullion.windows.WindowListener;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code --trace}: prints a line for each thing that happens to one key. */
public final class Trace implements Watcher, WindowListener {
    private final Key traced;
    private final RunSpec spec;
    private final Consumer<String> lines;
    private final TimeDisplay display;
    private final ResultEvaluator evaluator;
    private Timing lastTiming = Timing.ON_TIME;
    private long watermark = Long.MIN_VALUE;
    private boolean seen;

    // The windows of one row share a line.
    private @Nullable Row entering;
    private String newest = "";
    private String oldest = "";
    private long windows;

    public Trace(Key traced, RunSpec spec, Consumer<String> lines) {
        this.traced = traced;
        this.spec = spec;
        this.lines = lines;
        this.evaluator = RunAggregates.evaluator(spec);
        this.display = new TimeDisplay(spec.output().zone());
    }

    @Override
    public WindowListener listener() {
        return this;
    }

    @Override
    public boolean follows(Object key) {
        return key.equals(traced);
    }

    @Override
    public void onWatermark(long reached) {
        endEntry();
        watermark = reached;
    }

    @Override
    public void onAssigned(Object key, Object element, long timestamp, Window window) {
        if (!element.equals(entering)) {
            endEntry();
            entering = (Row) element;
            newest = display.window(window);
        }
        oldest = display.window(window);
        windows++;
        if (spec.windowing().window().windowsPerRow() <= 1) {
            endEntry();
        }
    }

    private void endEntry() {
        Row row = entering;
        if (row != null) {
            entering = null;
            print(
                    "assigned",
                    describe(row) + " to "
                            + (windows == 1
                                    ? newest
                                    : Text.count(windows, "window") + ", " + oldest + " to " + newest));
            windows = 0;
        }
    }

    @Override
    public void onMerged(Object key, List<? extends Window> sources, Window result) {
        print(
                "merged",
                String.join(" and ", sources.stream().map(display::window).toList()) + " into "
                        + display.window(result));
    }

    @Override
    public void onFired(Object key, Window window, Timing timing) {
        lastTiming = timing;
        String when = window instanceof TimeWindow
                ? " " + timing.name().toLowerCase(Locale.ROOT).replace('_', ' ')
                : "";
        print("fired", display.window(window) + when + atWatermark());
    }

    @Override
    public void onEvicted(Object key, Object element, long timestamp, Window window) {
        print("evicted", describe((Row) element));
    }

    @Override
    public void onResult(Object key, Window window, Object result) {
        boolean isRanked = spec.windowing().top() > 0;
        @Nullable Object[] outputs = outputsOf(result, window, isRanked);
        if (ResultEvaluator.isLeftOut(outputs)) {
            print("result", "left out by --having");
            return;
        }
        @Nullable Object[] values = evaluator.cells(outputs);
        var cells = new StringJoiner(", ");
        for (int i = 0; i < values.length; i++) {
            cells.add(spec.results().outputs().get(i).column().name() + " "
                    + (values[i] == null ? "missing" : Cells.text(values[i])));
        }
        print("result", Text.escape(cells.toString()) + (isRanked ? ", before --top" : ""));
    }

    @SuppressWarnings("unchecked") // The run's windows give such results.
    private @Nullable Object[] outputsOf(Object result, Window window, boolean isRanked) {
        if (result instanceof TrailingResult<?, ?> trailing) {
            return evaluator.outputs((TrailingResult<Row, @Nullable Object[]>) trailing);
        }
        @Nullable Object[] fired = (@Nullable Object[]) result;
        return isRanked ? fired : evaluator.outputs(traced, window, lastTiming, fired);
    }

    @Override
    public void onPurged(Object key, Window window) {
        print("purged", display.window(window));
    }

    @Override
    public void onLate(Object key, Object element, long timestamp) {
        print("late", describe((Row) element) + " is in no result: its windows have expired" + atWatermark());
    }

    @Override
    public void onUnassigned(Object key, Object element, long timestamp) {
        print("unassigned", describe((Row) element) + " lies between two windows");
    }

    @Override
    public void onCleanedUp(Object key, Window window) {
        print("cleaned up", display.window(window) + atWatermark());
    }

    private String describe(Row row) {
        return "row " + (row.position() + 1) + (spec.hasTime() ? " (" + display.time(row.time()) + ")" : "");
    }

    private String atWatermark() {
        if (watermark == Long.MIN_VALUE) {
            return "";
        }
        return watermark == Long.MAX_VALUE ? ", at the end of the input" : ", at watermark " + display.time(watermark);
    }

    private void print(String what, String detail) {
        endEntry();
        seen = true;
        lines.accept(what + " ".repeat("unassigned  ".length() - what.length()) + detail);
    }

    @Override
    public void ended(RunSummary summary) {
        endEntry();
        if (!seen) {
            lines.accept("Nothing happened to the key " + Text.quote(traced.toString())
                    + ". Check its spelling, and that " + spec.input().filterFlags() + " did not leave its rows out.");
        }
    }

    @Override
    public void close() {
        endEntry();
    }
}
