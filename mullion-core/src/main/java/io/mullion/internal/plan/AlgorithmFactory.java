package io.mullion.internal.plan;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.assigners.BatchWindows;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.SessionWindowAssigner;
import io.mullion.codec.StoredType;
import io.mullion.evictors.CountEvictor;
import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimeEvictor;
import io.mullion.functions.OutputTag;
import io.mullion.internal.algorithm.BatchAlgorithm;
import io.mullion.internal.algorithm.CountedAlgorithm;
import io.mullion.internal.algorithm.ExpiryAndFlush;
import io.mullion.internal.algorithm.KeyPolicy;
import io.mullion.internal.algorithm.SessionAlgorithm;
import io.mullion.internal.algorithm.WindowRules;
import io.mullion.internal.aligned.EarlyFirings;
import io.mullion.internal.aligned.EmptyWindowFiller;
import io.mullion.internal.aligned.PerWindowAlgorithm;
import io.mullion.internal.aligned.SlidingBuffers;
import io.mullion.internal.aligned.TumblingAlgorithm;
import io.mullion.internal.aligned.TwoStacks;
import io.mullion.internal.contents.Buffer;
import io.mullion.internal.contents.Contents;
import io.mullion.internal.contents.CountGroupEvictor;
import io.mullion.internal.contents.EvictingBuffer;
import io.mullion.internal.contents.EvictingQueue;
import io.mullion.internal.contents.FoldContents;
import io.mullion.internal.general.GeneralAlgorithm;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Log;
import io.mullion.internal.seam.Output;
import io.mullion.internal.seam.Progress;
import io.mullion.internal.trailing.TrailingAlgorithm;
import io.mullion.internal.trailing.TrailingFold;
import io.mullion.internal.user.Evaluator;
import io.mullion.internal.user.FiringSink;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Window;
import io.mullion.windows.WindowListener;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Puts together the objects that run one definition by one strategy, for one host.
 *
 * @param <T> the type of the elements
 * @param <X> what the window function is given
 * @param <R> the type of the results
 * @param <K> the type of the key
 * @param <W> the type of the windows
 */
// The planner has looked at the classes of the assigner, the trigger and the reduction, which fix W and X.
@SuppressWarnings("unchecked")
public final class AlgorithmFactory<T, X, R, K, W extends Window> {
    private final Windowing<T, W> windowing;
    private final Reduction<T, X> reduction;
    private final Strategy strategy;
    private final Progress progress;
    private final Output<K, W, R> output;
    private final Evaluator<X, R, K, W> evaluator;
    private final @Nullable WindowListener listener;

    /** Prepares a definition. The strategy is the planner's choice for it, or the general one. */
    public AlgorithmFactory(
            Definition<T, X, R, K, W> definition,
            Strategy strategy,
            Progress progress,
            Output<K, W, R> output,
            @Nullable WindowListener listener) {
        this.listener = listener;
        this.windowing = definition.windowing();
        this.reduction = definition.reduction();
        this.strategy = strategy;
        this.progress = progress;
        this.output = output;
        this.evaluator = new Evaluator<>(definition.function(), windowing.assigner(), progress, output);
    }

    /** Opens the window function. */
    public void open() throws Exception {
        evaluator.open();
    }

    /** Closes the window function. */
    public void close() throws Exception {
        evaluator.close();
    }

    /** Creates the algorithm, which buffers elements in logs from this source. */
    public Algorithm<T, ?> algorithm(Supplier<Log<T>> logs) {
        if (strategy == Strategy.TRAILING) {
            return trailing();
        }
        Contents<T> contents = contents(logs);
        Object assigner = windowing.assigner();
        WindowRules<T, W> rules = rules(contents);
        var timed = (WindowRules<T, TimeWindow>) (WindowRules<T, ?>) rules;
        Algorithm<T, ?> algorithm = switch (strategy) {
            case GENERAL, GENERAL_QUEUE -> new GeneralAlgorithm<>(rules, windowing.assigner(), windowing.trigger());
            case TUMBLING -> new TumblingAlgorithm<>(timed, (AlignedWindowAssigner) assigner);
            case TWO_STACKS -> new TwoStacks<>(timed, (AlignedWindowAssigner) assigner, (FoldContents<T>) contents);
            case SLIDING_BUFFERS -> new SlidingBuffers<>(timed, (AlignedWindowAssigner) assigner, (Buffer<T>) contents);
            case PER_WINDOW ->
                new PerWindowAlgorithm<>(timed, (AlignedWindowAssigner) assigner, (FoldContents<T>) contents);
            case SESSION -> new SessionAlgorithm<>(timed, (SessionWindowAssigner<T>) assigner);
            case COUNTED, COUNTED_QUEUE ->
                new CountedAlgorithm<>(
                        (WindowRules<T, GlobalWindow>) (WindowRules<T, ?>) rules,
                        firingStep(),
                        windowing.trigger() instanceof PurgingTrigger);
            case BATCH -> new BatchAlgorithm<>(timed, (BatchWindows) assigner);
            case TRAILING -> throw new AssertionError();
        };
        WindowEndTrigger early = Planner.withEarlyInterval(windowing.trigger());
        if (early != null && !strategy.isGeneral()) {
            algorithm = EarlyFirings.around(algorithm, early);
        }
        KeyPolicy policy = windowing.policy();
        if (policy.fill()) {
            algorithm =
                    new EmptyWindowFiller<>(algorithm, timed, (AlignedWindowAssigner) assigner, window -> fireEmpty());
        }
        return policy.fill() || policy.flush() || policy.expires()
                ? new ExpiryAndFlush<>(algorithm, progress, policy, assigner instanceof GlobalWindows)
                : algorithm;
    }

    private WindowRules<T, W> rules(Contents<T> contents) {
        return new WindowRules<>(
                windowing.assigner().isEventTime(),
                windowing.allowedLateness(),
                windowing.policy(),
                progress,
                contents,
                evaluator,
                this::late,
                listener);
    }

    /** Creates the algorithm of trailing windows, which needs no logs. */
    public TrailingAlgorithm<T> trailing() {
        StoredType<T> type = windowing.elementType();
        var fold = new TrailingFold<T>(
                sink -> Objects.requireNonNull(reduction.fold(type, true, (FiringSink<X>) sink)),
                reduction.whyNotCombinable(type) == null,
                () -> reduction instanceof Reduction.Aggregate<T, ?, X> aggregate ? aggregate.ofNothing() : null);
        return new TrailingAlgorithm<>(
                (WindowRules<T, TimeWindow>) rules(fold.contents),
                ((TrailingAssigner) (Object) windowing.assigner()).windows,
                fold,
                type,
                (FiringSink<Object>) evaluator);
    }

    /**
     * Returns a primitive fold of the elements, if nothing else reads them, and one that is ahead of the watermark never fires
     * anything. Otherwise returns null.
     */
    public @Nullable FoldContents<T> foldForDeferredAdds() {
        boolean firesByWatermark = strategy == Strategy.TUMBLING
                || strategy == Strategy.TWO_STACKS
                || (strategy == Strategy.SESSION && windowing.assigner() instanceof EventTimeSessionWindows);
        if (!firesByWatermark
                || !windowing.assigner().isEventTime()
                || windowing.policy().fill()
                || listener != null) {
            return null;
        }
        FoldContents<T> fold = reduction.fold(windowing.elementType(), true, evaluator);
        return fold != null && fold.isPrimitive() ? fold : null;
    }

    private void fireEmpty() throws Exception {
        if (reduction instanceof Reduction.Aggregate<T, ?, X> aggregate) {
            evaluator.value(aggregate.ofNothing());
        } else {
            evaluator.elements(List.of());
        }
    }

    private void late(T element, long timestamp) throws Exception {
        OutputTag<T> tag = windowing.lateTag();
        if (tag != null) {
            output.side(tag, element, timestamp);
        }
    }

    private Contents<T> contents(Supplier<Log<T>> logs) {
        Evictor<?, ?> evictor = windowing.evictor();
        boolean queue = strategy.isQueue();
        FoldContents<T> fold = reduction.fold(windowing.elementType(), evictor == null || queue, evaluator);
        FiringSink<T> elements = (FiringSink<T>) evaluator;
        if (evictor == null) {
            return fold != null
                    ? fold
                    : new Buffer<>(logs, windowing.elementType(), strategy == Strategy.SLIDING_BUFFERS, elements);
        }
        if (fold == null || !queue) {
            var own = (Evictor<T, W>) evictor;
            return new EvictingBuffer<>(
                    logs,
                    windowing.elementType(),
                    listener == null ? own : new WatchedEvictor<>(own, listener, evaluator.scope()),
                    windowing.assigner() instanceof GlobalWindows
                                    && evictor instanceof CountEvictor<?> count
                                    && !count.isEvictAfter()
                            ? CountGroupEvictor.of(count, evictionStep())
                            : own,
                    progress,
                    fold,
                    elements);
        }
        return evictor instanceof CountEvictor<?> count
                ? EvictingQueue.of(count, evictionStep(), fold)
                : EvictingQueue.of((TimeEvictor<?>) evictor, fold);
    }

    /** The global window evicts only after multiples of this many elements. */
    private long evictionStep() {
        return windowing.policy().flush() ? 1 : firingStep();
    }

    /** Unless it is flushed, the global window fires only after multiples of this many elements. */
    private long firingStep() {
        CountTrigger<?> trigger = Planner.countTrigger(windowing.trigger());
        return trigger == null ? 1 : trigger.getMaxCount();
    }
}
