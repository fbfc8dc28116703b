package io.mullion;

import io.mullion.assigners.WindowAssigner;
import io.mullion.codec.StoredType;
import io.mullion.evictors.Evictor;
import io.mullion.functions.CoGroupFunction;
import io.mullion.functions.KeySelector;
import io.mullion.functions.TaggedUnion;
import io.mullion.internal.codec.Declarations;
import io.mullion.internal.codec.TaggedCodec;
import io.mullion.internal.plan.WindowSettings;
import io.mullion.internal.plan.Windowing;
import io.mullion.triggers.Trigger;
import io.mullion.windows.Window;
import java.io.Serializable;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Two streams that are windowed as one, so that they share sessions, trigger counts and evictors. Call {@link #where},
 * {@link #equalTo} and {@link #window}, in that order. Each call returns a new object.
 *
 * @param <T1> the type of the first stream's elements
 * @param <T2> the type of the second stream's elements
 * @param <K> the type of the key, once it is known
 * @param <W> the type of the windows, once it is known
 */
public final class CoGroupedStreams<T1, T2, K, W extends Window> {
    private final DataStream<T1> first;
    private final DataStream<T2> second;
    private final @Nullable KeySelector<? super T1, K> firstKey;
    private final @Nullable KeySelector<? super T2, K> secondKey;
    private final @Nullable Windowing<TaggedUnion<T1, T2>, W> windowing;

    CoGroupedStreams(
            DataStream<T1> first,
            DataStream<T2> second,
            @Nullable KeySelector<? super T1, K> firstKey,
            @Nullable KeySelector<? super T2, K> secondKey,
            @Nullable Windowing<TaggedUnion<T1, T2>, W> windowing) {
        this.first = first;
        this.second = second;
        this.firstKey = firstKey;
        this.secondKey = secondKey;
        this.windowing = windowing;
    }

    /** Sets the key of the first stream. */
    public <KEY> CoGroupedStreams<T1, T2, KEY, W> where(KeySelector<? super T1, KEY> key) {
        return new CoGroupedStreams<>(first, second, Objects.requireNonNull(key, "key"), null, windowing);
    }

    /** Sets the key of the second stream. */
    public CoGroupedStreams<T1, T2, K, W> equalTo(KeySelector<? super T2, K> key) {
        return new CoGroupedStreams<>(
                first, second, given(firstKey, "where"), Objects.requireNonNull(key, "key"), windowing);
    }

    /** Puts the elements of each key into windows. */
    public <V extends Window> CoGroupedStreams<T1, T2, K, V> window(
            WindowAssigner<? super TaggedUnion<T1, T2>, V> assigner) {
        Objects.requireNonNull(assigner, "assigner");
        return with(Windowing.of(assigner, StoredType.of(new TaggedCodec<>(first.type, second.type))));
    }

    /** Replaces the assigner's default trigger. On sessions it must be able to merge. */
    public CoGroupedStreams<T1, T2, K, W> trigger(Trigger<? super TaggedUnion<T1, T2>, ? super W> trigger) {
        return with(given(windowing, "window").withTrigger(trigger));
    }

    /** Sets an evictor. */
    public CoGroupedStreams<T1, T2, K, W> evictor(Evictor<? super TaggedUnion<T1, T2>, ? super W> evictor) {
        return with(given(windowing, "window").withEvictor(evictor));
    }

    /** Keeps event-time windows this long after their end. Each element that comes meanwhile fires its window again. */
    public CoGroupedStreams<T1, T2, K, W> allowedLateness(Duration lateness) {
        return with(given(windowing, "window").withLateness(lateness));
    }

    /** Gives both streams' elements of each window to a function. */
    public <R> WindowResults<R, K, W> apply(CoGroupFunction<T1, T2, R> function) {
        return define(function, function, CoGroupFunction.class);
    }

    private <V extends Window> CoGroupedStreams<T1, T2, K, V> with(Windowing<TaggedUnion<T1, T2>, V> other) {
        return new CoGroupedStreams<>(first, second, firstKey, given(secondKey, "equalTo"), other);
    }

    private static <X> X given(@Nullable X part, String call) {
        if (part == null) {
            throw new IllegalStateException(
                    "The call of " + call + " is missing. Call where, equalTo and window first, in that order.");
        }
        return part;
    }

    /** The user's function is of this kind, whose type arguments are the two streams' and the results'. */
    <R> WindowResults<R, K, W> define(CoGroupFunction<T1, T2, R> function, Serializable userFunction, Class<?> kind) {
        Objects.requireNonNull(userFunction, "function");
        KeySelector<? super T1, K> one = given(firstKey, "where");
        KeySelector<? super T2, K> two = given(secondKey, "equalTo");
        Windowing<TaggedUnion<T1, T2>, W> windows = given(windowing, "window");
        KeyedStream<TaggedUnion<T1, T2>, K> both = first.map(TaggedUnion::<T1, T2>one)
                .union(second.map(TaggedUnion::<T1, T2>two))
                .keyBy(element -> element.getOne() != null
                        ? one.getKey(element.getOne())
                        : two.getKey(Objects.requireNonNull(element.getTwo())));
        WindowResults<R, K, W> results =
                new WindowedStream<>(both, windows).process(new CoGrouping<>(function, userFunction));
        results.stage.declare((types, settings) -> {
            for (int argument = 0; argument < 3; argument++) {
                types.declare(userFunction, kind, argument);
            }
            types.declare(two, KeySelector.class, 1);
            settings.put("function", WindowSettings.CO_GROUP);
            settings.put("key type", types.declare(one, KeySelector.class, 1));
            describe("first", first, one, types, settings);
            describe("second", second, two, types, settings);
        });
        return results;
    }

    /** Checkpoints hold these texts. */
    private static void describe(
            String side, DataStream<?> stream, Object keys, Declarations types, WindowSettings settings) {
        String elements = types.declare(keys, KeySelector.class, 0);
        boolean ownCodec = stream.type.codec() != null;
        settings.put(side + " stream's codec", ownCodec ? "its own" : "none");
        settings.put(side + " stream's type", ownCodec ? Declarations.UNKNOWN : elements);
    }
}
