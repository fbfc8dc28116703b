package io.mullion.cli.run;

import io.mullion.DataStream;
import io.mullion.KeyedStream;
import io.mullion.TrailingResults;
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
import io.mullion.windows.TrailingResult;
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
        KeyedStream<Row, Key> keyed = rows.withCodec(new RowCodec()).keyBy(Row::key);
        WindowSpec.Trailing trailing = windowing.trailing();
        return trailing != null ? addTrailing(keyed, trailing, uid) : addWindows(keyed, uid);
    }

    private DataStream<Result> addTrailing(
            KeyedStream<Row, Key> keyed, WindowSpec.Trailing trailing, @Nullable String uid) {
        TrailingResults<Row, Key, @Nullable Object[]> answers = keyed.trailing(Assigners.trailing(trailing, windowing))
                .sideOutputLateData(late)
                .aggregate(RunAggregates.of(spec).function());
        if (uid != null) {
            answers.uid(uid);
        }
        if (listener != null) {
            answers.listen(listener);
        }
        if (lateRows != null) {
            answers.getSideOutput(late).forEach(lateRows::accept);
        }
        long span = windowing.longestTrailingMillis();
        return answers.flatMap((TrailingResult<Row, @Nullable Object[]> answer, Collector<Result> out) -> {
            long time = answer.timestamp();
            passOn(
                    answer.element().key(),
                    time - span,
                    time + 1,
                    Timing.ON_TIME,
                    counted(evaluator.outputs(answer)),
                    out);
        });
    }

    private DataStream<Result> addWindows(KeyedStream<Row, Key> keyed, @Nullable String uid) {
        WindowResults<@Nullable Object[], Key, ?> firings = window(keyed);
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
            out.collect(counted(evaluator.outputs(
                    key, context.window(), Timing.ON_TIME, results.iterator().next())));
        }
    }

    /** Counts a result that is left out. */
    private @Nullable Object[] counted(@Nullable Object[] outputs) {
        if (ResultEvaluator.isLeftOut(outputs)) {
            leftOut.run();
        }
        return outputs;
    }

    private void passOn(Firing<Key, ?, @Nullable Object[]> firing, Collector<Result> out) {
        @Nullable
        Object[] outputs = windowing.top() > 0
                ? firing.value()
                : counted(evaluator.outputs(firing.key(), firing.window(), firing.timing(), firing.value()));
        if (firing.window() instanceof TimeWindow bounds) {
            passOn(firing.key(), bounds.getStart(), bounds.getEnd(), firing.timing(), outputs, out);
        } else {
            passOn(firing.key(), 0, 0, firing.timing(), outputs, out);
        }
    }

    private void passOn(
            Key key, long start, long end, Timing timing, @Nullable Object[] outputs, Collector<Result> out) {
        if (!ResultEvaluator.isLeftOut(outputs)) {
            out.collect(new Result(key, start, end, timing, evaluator.cells(outputs), evaluator.hasEstimate(outputs)));
        }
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
