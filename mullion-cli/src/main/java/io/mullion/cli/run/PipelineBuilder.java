package io.mullion.cli.run;

import io.mullion.DataStream;
import io.mullion.KeyedStream;
import io.mullion.WindowResults;
import io.mullion.WindowedStream;
import io.mullion.assigners.GlobalWindows;
import io.mullion.cli.spec.Rule;
import io.mullion.cli.spec.RunSpec;
import io.mullion.cli.spec.WindowSpec;
import io.mullion.cli.spec.WindowingSpec;
import io.mullion.evictors.CountEvictor;
import io.mullion.evictors.DeltaEvictor;
import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimeEvictor;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Collector;
import io.mullion.functions.OutputTag;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.table.aggregate.ResultEvaluator;
import io.mullion.table.output.Result;
import io.mullion.table.row.Key;
import io.mullion.table.row.Row;
import io.mullion.table.row.RowCodec;
import io.mullion.table.spec.RulesVersion;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import io.mullion.triggers.ContinuousProcessingTimeTrigger;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.EventTimeTrigger;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.Firing;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import io.mullion.windows.WindowListener;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The command's flags in the library's terms. */
final class PipelineBuilder {
    private final OutputTag<Row> late = new OutputTag<>("late") {};
    private final RunSpec spec;
    private final WindowingSpec windowing;
    private final @Nullable Consumer<Row> lateRows;
    private final @Nullable WindowListener listener;
    private final ResultEvaluator evaluator;
    private final Runnable leftOut;

    /** @param leftOut hears of each result that {@code --having} leaves out */
    PipelineBuilder(
            RunSpec spec, @Nullable Consumer<Row> lateRows, @Nullable WindowListener listener, Runnable leftOut) {
        this.evaluator = RunAggregates.evaluator(spec);
        this.leftOut = leftOut;
        this.listener = listener;
        this.spec = spec;
        this.windowing = spec.windowing();
        this.lateRows = lateRows;
    }

    /** Adds the windows to the rows, and returns their results. Only a job with checkpoints needs a uid. */
    DataStream<Result> addTo(DataStream<Row> rows, @Nullable String uid) {
        WindowResults<@Nullable Object[], Key, ?> firings =
                window(rows.withCodec(new RowCodec()).keyBy(Row::key));
        if (uid != null) {
            firings.uid(uid);
        }
        if (listener != null) {
            firings.listen(listener);
        }
        DataStream<? extends Firing<Key, ?, @Nullable Object[]>> fired =
                windowing.top() == 0 ? firings.firings() : firings.top(windowing.top(), ResultEvaluator::compareFirst);
        DataStream<Result> results = fired.flatMap(this::passOn);
        if (lateRows != null) {
            firings.getSideOutput(late).forEach(lateRows::accept);
        }
        return results;
    }

    private WindowResults<@Nullable Object[], Key, ?> window(KeyedStream<Row, Key> keyed) {
        WindowSpec window = windowing.window();
        if (window.isTimed()) {
            return completeTimed(
                    keyed.window(Assigners.of(windowing, spec.input().zone())));
        }
        if (window instanceof WindowSpec.Count count) {
            return complete(keyed.countWindow(count.size()));
        }
        if (window instanceof WindowSpec.SlidingCount count) {
            return complete(keyed.countWindow(count.size(), count.slide()));
        }
        return complete(keyed.window(GlobalWindows.createWithEndOfStreamTrigger()));
    }

    private WindowResults<@Nullable Object[], Key, ?> completeTimed(WindowedStream<Row, Key, TimeWindow> windows) {
        if (windowing.purge() && !windowing.firesBeforeEnd()) {
            windows.trigger(PurgingTrigger.of(EventTimeTrigger.create()));
        }
        return complete(windows.allowedLateness(windowing.lateness()));
    }

    private <W extends Window> WindowResults<@Nullable Object[], Key, ?> complete(WindowedStream<Row, Key, W> windows) {
        Trigger<? super Row, Window> trigger = trigger();
        if (trigger != null) {
            windows.trigger(windowing.purge() ? PurgingTrigger.of(trigger) : trigger);
        }
        if (windowing.flush()) {
            windows.flushUnfinished();
        }
        if (windowing.fill()) {
            windows.fillEmptyWindows();
        }
        if (windowing.expiry() != null && windowing.processingTime()) {
            windows.expireByClockAfter(windowing.expiry());
        } else if (windowing.expiry() != null) {
            windows.expireAfter(windowing.expiry());
        }
        if (windowing.evictor() != null) {
            windows.evictor(evictor(windowing.evictor(), windowing.evictAfter()));
        }
        if (lateRows != null) {
            windows.sideOutputLateData(late);
        }
        AggregateFunction<Row, ?, @Nullable Object[]> aggregates =
                RunAggregates.of(spec).function();
        return windowing.top() == 0 || spec.results().isPlain()
                ? windows.aggregate(aggregates)
                : windows.aggregate(aggregates, new BeforeRanking<>());
    }

    /** A result that is left out is ranked last, since it must still replace an earlier one of its key. */
    private final class BeforeRanking<W extends Window>
            extends ProcessWindowFunction<@Nullable Object[], @Nullable Object[], Key, W> {
        @Override
        public void process(
                Key key, Context context, Iterable<@Nullable Object[]> results, Collector<@Nullable Object[]> out) {
            // A ranked result has no timing for an expression to name.
            out.collect(outputs(
                    key, context.window(), Timing.ON_TIME, results.iterator().next()));
        }
    }

    private @Nullable Object[] outputs(Key key, Window window, Timing timing, @Nullable Object[] aggregates) {
        @Nullable Object[] outputs = evaluator.outputs(key, window, timing, aggregates);
        if (ResultEvaluator.isLeftOut(outputs)) {
            leftOut.run();
        }
        return outputs;
    }

    private void passOn(Firing<Key, ?, @Nullable Object[]> firing, Collector<Result> out) {
        @Nullable
        Object[] outputs = windowing.top() > 0
                ? firing.value()
                : outputs(firing.key(), firing.window(), firing.timing(), firing.value());
        if (ResultEvaluator.isLeftOut(outputs)) {
            return;
        }
        @Nullable Object[] cells = evaluator.cells(outputs);
        boolean estimate = evaluator.hasEstimate(outputs);
        out.collect(
                firing.window() instanceof TimeWindow bounds
                        ? new Result(firing.key(), bounds.getStart(), bounds.getEnd(), firing.timing(), cells, estimate)
                        : new Result(firing.key(), 0, 0, firing.timing(), cells, estimate));
    }

    /** Null for the window's own. */
    private @Nullable Trigger<? super Row, Window> trigger() {
        boolean byClock = windowing.processingTime();
        WindowEndTrigger atEnd = byClock && windowing.window().isTimed()
                ? WindowEndTrigger.inProcessingTime()
                : WindowEndTrigger.inEventTime();
        if (windowing.early() instanceof Rule.Count count) {
            return atEnd.withEarlyFirings(count.rows());
        }
        if (windowing.early() instanceof Rule.Time time) {
            return byClock ? atEnd.withEarlyFiringsByClock(time.span()) : atEnd.withEarlyFirings(time.span());
        }
        Rule rule = windowing.trigger();
        if (rule instanceof Rule.Count count) {
            return CountTrigger.of(count.rows());
        }
        if (rule instanceof Rule.Time time) {
            return byClock
                    ? ContinuousProcessingTimeTrigger.of(time.span())
                    : spec.rules() == RulesVersion.V1
                            ? ContinuousEventTimeTrigger.of(time.span())
                            : new BoundedTickTrigger(time.span(), spec.output().zone());
        }
        return rule instanceof Rule.Delta delta ? new ColumnDeltaTrigger(column(delta), delta.threshold()) : null;
    }

    private Evictor<? super Row, Window> evictor(Rule rule, boolean after) {
        if (rule instanceof Rule.Count count) {
            return CountEvictor.of(count.rows(), after);
        }
        if (rule instanceof Rule.Time time) {
            return TimeEvictor.of(time.span(), after);
        }
        var delta = (Rule.Delta) rule;
        return DeltaEvictor.of(delta.threshold(), new ColumnDelta(column(delta)), after);
    }

    private int column(Rule.Delta delta) {
        return Objects.requireNonNull(spec.input().program().measured().get(delta.column()));
    }
}
