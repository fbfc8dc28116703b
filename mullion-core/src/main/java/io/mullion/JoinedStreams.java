package io.mullion;

import io.mullion.assigners.WindowAssigner;
import io.mullion.evictors.Evictor;
import io.mullion.functions.FlatJoinFunction;
import io.mullion.functions.JoinFunction;
import io.mullion.functions.KeySelector;
import io.mullion.functions.TaggedUnion;
import io.mullion.triggers.Trigger;
import io.mullion.windows.Window;
import java.io.Serializable;
import java.time.Duration;
import java.util.Collections;
import java.util.Objects;

/**
 * {@link CoGroupedStreams} whose elements are paired: at each firing, each of the first stream with each of the second.
 * An outer join puts null in place of a side that has no element in that firing.
 *
 * @param <T1> the type of the first stream's elements
 * @param <T2> the type of the second stream's elements
 * @param <K> the type of the key, once it is known
 * @param <W> the type of the windows, once it is known
 */
public final class JoinedStreams<T1, T2, K, W extends Window> {
    private final CoGroupedStreams<T1, T2, K, W> groups;
    private final boolean keepsFirst;
    private final boolean keepsSecond;

    /** The flags say whose elements are kept where they have no partner. */
    JoinedStreams(CoGroupedStreams<T1, T2, K, W> groups, boolean keepsFirst, boolean keepsSecond) {
        this.groups = groups;
        this.keepsFirst = keepsFirst;
        this.keepsSecond = keepsSecond;
    }

    /** Sets the key of the first stream. */
    public <KEY> JoinedStreams<T1, T2, KEY, W> where(KeySelector<? super T1, KEY> key) {
        return with(groups.where(key));
    }

    /** Sets the key of the second stream. */
    public JoinedStreams<T1, T2, K, W> equalTo(KeySelector<? super T2, K> key) {
        return with(groups.equalTo(key));
    }

    /** Puts the elements of each key into windows. */
    public <V extends Window> JoinedStreams<T1, T2, K, V> window(
            WindowAssigner<? super TaggedUnion<T1, T2>, V> assigner) {
        return with(groups.window(assigner));
    }

    /** Replaces the assigner's default trigger. On sessions it must be able to merge. */
    public JoinedStreams<T1, T2, K, W> trigger(Trigger<? super TaggedUnion<T1, T2>, ? super W> trigger) {
        return with(groups.trigger(trigger));
    }

    /** Sets an evictor. */
    public JoinedStreams<T1, T2, K, W> evictor(Evictor<? super TaggedUnion<T1, T2>, ? super W> evictor) {
        return with(groups.evictor(evictor));
    }

    /** Keeps event-time windows this long after their end. Each element that comes meanwhile gives all pairs again. */
    public JoinedStreams<T1, T2, K, W> allowedLateness(Duration lateness) {
        return with(groups.allowedLateness(lateness));
    }

    /** Makes one result of each pair. */
    public <R> WindowResults<R, K, W> apply(JoinFunction<T1, T2, R> function) {
        return define(
                (one, two, out) -> out.collect(Objects.requireNonNull(
                        function.join(one, two),
                        "The join function returned null. To drop pairs, use a FlatJoinFunction.")),
                function,
                JoinFunction.class);
    }

    /** Makes any number of results of each pair. */
    public <R> WindowResults<R, K, W> apply(FlatJoinFunction<T1, T2, R> function) {
        return define(function, function, FlatJoinFunction.class);
    }

    private <KEY, V extends Window> JoinedStreams<T1, T2, KEY, V> with(CoGroupedStreams<T1, T2, KEY, V> other) {
        return new JoinedStreams<>(other, keepsFirst, keepsSecond);
    }

    private <R> WindowResults<R, K, W> define(
            FlatJoinFunction<T1, T2, R> function, Serializable userFunction, Class<?> kind) {
        return groups.define(
                (first, second, out) -> {
                    Iterable<T2> partners = padded(second, first, keepsFirst);
                    for (T1 one : padded(first, second, keepsSecond)) {
                        for (T2 two : partners) {
                            function.join(one, two, out);
                        }
                    }
                },
                userFunction,
                kind);
    }

    /** An evictor may leave both sides empty. */
    private static <T> Iterable<T> padded(Iterable<T> side, Iterable<?> other, boolean keepsOther) {
        return keepsOther && !side.iterator().hasNext() && other.iterator().hasNext()
                ? Collections.singletonList(null)
                : side;
    }
}
