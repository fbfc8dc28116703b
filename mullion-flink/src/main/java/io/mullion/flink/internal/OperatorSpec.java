package io.mullion.flink.internal;

import io.mullion.assigners.AlignedWindowAssigner;
import io.mullion.assigners.WindowAssigner;
import io.mullion.assigners.WindowStagger;
import io.mullion.codec.Codec;
import io.mullion.codec.StoredType;
import io.mullion.internal.plan.Definition;
import io.mullion.internal.plan.Plan;
import io.mullion.internal.plan.Planner;
import io.mullion.internal.plan.Reduction;
import io.mullion.internal.plan.Strategy;
import io.mullion.internal.plan.TrailingAssigner;
import io.mullion.internal.plan.Windowing;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Window;
import java.io.Serializable;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.functions.InvalidTypesException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.ClosureCleaner;
import org.apache.flink.api.java.typeutils.TypeExtractor;
import org.apache.flink.util.OutputTag;
import org.jspecify.annotations.Nullable;

/**
 * All that the client sends to each subtask about one window definition.
 *
 * @param windowing how elements are grouped, still without codecs
 * @param reduction what is done with them first, still without codecs
 * @param accumulatorType the type of the accumulator of a user's aggregate, or null
 * @param windowFunction the window function
 * @param elementType the type of the elements
 * @param lateTag the side output of late elements, if there is one
 * @param cacheBytes the heap for live keys, over a back end that stores bytes
 * @param <T> the type of the elements
 * @param <X> what the window function is given
 * @param <R> the type of the results
 * @param <K> the type of the key
 * @param <W> the type of the windows
 */
public record OperatorSpec<T, X, R, K, W extends Window>(
        Windowing<T, W> windowing,
        Reduction<T, X> reduction,
        @Nullable TypeInformation<?> accumulatorType,
        WindowFunctionSpec<X, R, K, W> windowFunction,
        TypeInformation<T> elementType,
        @Nullable OutputTag<T> lateTag,
        long cacheBytes)
        implements Serializable {
    /** The engine sends each late element here, and the operator passes it on or counts it. */
    static final String LATE = "io.mullion.flink.late";

    /** Gathers the parts. */
    public OperatorSpec(
            Windowing<T, W> windowing,
            ReductionSpec<T, X> reductionSpec,
            WindowFunctionSpec<X, R, K, W> windowFunction,
            TypeInformation<T> elementType,
            @Nullable OutputTag<T> lateTag,
            long cacheBytes) {
        this(
                windowing,
                reductionSpec.reduction(),
                reductionSpec.accumulatorType(),
                windowFunction,
                elementType,
                lateTag,
                cacheBytes);
    }

    /** Refuses, while the job is being built, what could not run. */
    public void check(ExecutionConfig config) {
        Stream.of(
                        windowing.assigner(),
                        windowing.trigger(),
                        windowing.evictor(),
                        windowFunction.flinkFunction(),
                        windowFunction.mullionFunction())
                .filter(Objects::nonNull)
                .forEach(part -> clean(part, config));
        if (windowFunction.flinkFunction() != null) {
            requireFlinkWindow();
        }
        // This fails for a type that needs Kryo, in a job that forbids it.
        foldedType().createSerializer(config.getSerializerConfig());
    }

    /**
     * Returns the type that a restore checks: that of the accumulators, or of the elements if there are no
     * accumulators. A built-in aggregate is checked by its name instead, and gives {@code Void}.
     */
    TypeInformation<?> foldedType() {
        if (isTrailing()) {
            return elementType;
        }
        if (accumulatorType != null) {
            return accumulatorType;
        }
        return reduction instanceof Reduction.Aggregate ? Types.VOID : elementType;
    }

    /** Trailing windows keep their elements in the state of a key, and keep no accumulators. */
    boolean isTrailing() {
        return windowing.assigner() instanceof TrailingAssigner;
    }

    /** Tells whether the aggregate is a built-in one. */
    boolean isBuiltIn() {
        return reduction instanceof Reduction.Aggregate && accumulatorType == null;
    }

    /** Tells whether elements are stored as they came, in buffers or by {@code top}. */
    boolean keepsElements() {
        return reduction instanceof Reduction.None
                || windowing.evictor() != null
                || (reduction instanceof Reduction.Aggregate<T, ?, X> aggregate
                        && BuiltInTypes.holdsElements(aggregate.function()));
    }

    /** Cuts an anonymous class loose from the object around it, and checks that it can be sent. */
    static void clean(Object part, ExecutionConfig config) {
        if (config.isClosureCleanerEnabled()) {
            // Going deeper would reach into the JDK's collections, which Mullion's own parts hold.
            boolean isFlinkFunction = part instanceof org.apache.flink.api.common.functions.Function;
            ClosureCleaner.clean(
                    part,
                    isFlinkFunction ? config.getClosureCleanerLevel() : ExecutionConfig.ClosureCleanerLevel.TOP_LEVEL,
                    true);
        }
        ClosureCleaner.ensureSerializable(part);
    }

    private void requireFlinkWindow() {
        try {
            if (TypeExtractor.getParameterType(
                                    WindowAssigner.class, windowing.assigner().getClass(), 1)
                            instanceof Class<?> type
                    && !type.isAssignableFrom(TimeWindow.class)
                    && !TimeWindow.class.isAssignableFrom(type)
                    && type != GlobalWindow.class) {
                throw WindowFunctionAdapter.noSuchWindow(type);
            }
        } catch (InvalidTypesException hidden) {
            // The first window then shows its class.
        }
    }

    /** Names the operator after its windows and the plan for them, which Flink's pages then show. */
    public String name(ExecutionConfig config) {
        Codec<T> elements = new VersionedSerializers(
                        config.getSerializerConfig(), getClass().getClassLoader(), new SubclassSnapshots())
                .codec(elementType);
        Strategy strategy = plan(new Definition<>(windowing.withElementType(StoredType.of(elements)), reduction, null))
                .strategy();
        return "Mullion " + windowing.assigner() + " (" + strategy.algorithm() + ", " + strategy.layout() + ")";
    }

    /** Completes the definition with a subtask's codecs and its form of the window function. */
    Definition<T, X, R, K, W> define(
            VersionedSerializers serializers, @Nullable ProcessWindowFunction<X, R, K, W> function) {
        if ((Object) function instanceof ResultMapper<?, ?, ?, ?> mapper) {
            mapper.copyElementsWith(serializers.codec(elementType));
        }
        return new Definition<>(
                windowing
                        .withElementType(StoredType.of(serializers.codec(elementType)))
                        .withLateTag(new io.mullion.functions.OutputTag<>(LATE)),
                reduction instanceof Reduction.Aggregate<T, ?, X> aggregate
                        ? withCodec(
                                aggregate,
                                accumulatorType != null
                                        ? serializers.codec(accumulatorType)
                                        : BuiltInAccumulatorCodec.of(aggregate.function(), elementType, serializers))
                        : reduction,
                function);
    }

    @SuppressWarnings("unchecked") // The codec is that of the accumulator's type.
    private static <T, A, X> Reduction<T, X> withCodec(Reduction.Aggregate<T, A, X> aggregate, Codec<?> codec) {
        return new Reduction.Aggregate<T, A, X>(aggregate.function(), StoredType.of((Codec<A>) codec));
    }

    /**
     * Staggered windows get the general algorithm. Each subtask has its own stagger, so after rescaling its keys would
     * not share one grid.
     */
    static Plan plan(Definition<?, ?, ?, ?, ?> definition) {
        Plan plan = Planner.plan(definition);
        return definition.windowing().assigner() instanceof AlignedWindowAssigner aligned && isStaggered(aligned)
                ? new Plan(Strategy.GENERAL, "staggered windows differ between subtasks")
                : plan;
    }

    private static boolean isStaggered(AlignedWindowAssigner assigner) {
        boolean[] staggered = {false};
        assigner.getGrid(new WindowAssigner.WindowAssignerContext() {
            @Override
            public long getCurrentProcessingTime() {
                return 0;
            }

            @Override
            public long getStaggerOffset(WindowStagger stagger, long size) {
                staggered[0] |= stagger != WindowStagger.ALIGNED;
                return 0;
            }
        });
        return staggered[0];
    }
}
