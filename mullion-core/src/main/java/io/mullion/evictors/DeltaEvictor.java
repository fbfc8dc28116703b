package io.mullion.evictors;

import io.mullion.codec.StoredId;
import io.mullion.functions.DeltaFunction;
import io.mullion.windows.Window;
import java.util.Objects;

/**
 * Keeps the elements whose distance to the one that arrived last is below a threshold.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public final class DeltaEvictor<T, W extends Window> extends OneSidedEvictor<T, W> {
    private final double threshold;
    private final DeltaFunction<T> delta;

    private DeltaEvictor(double threshold, DeltaFunction<T> delta, boolean after) {
        super(after);
        this.threshold = threshold;
        this.delta = Objects.requireNonNull(delta, "deltaFunction");
    }

    /** Returns an evictor that removes elements at {@code threshold} or further, before the function. */
    public static <T, W extends Window> DeltaEvictor<T, W> of(double threshold, DeltaFunction<T> deltaFunction) {
        return of(threshold, deltaFunction, false);
    }

    /** Returns an evictor that removes elements at {@code threshold} or further, before or after the function. */
    public static <T, W extends Window> DeltaEvictor<T, W> of(
            double threshold, DeltaFunction<T> deltaFunction, boolean doEvictAfter) {
        return new DeltaEvictor<>(threshold, deltaFunction, doEvictAfter);
    }

    @Override
    void evict(Iterable<TimestampedValue<T>> elements, int size) throws Exception {
        T last = elements.iterator().next().getValue();
        for (TimestampedValue<T> element : elements) {
            last = element.getValue();
        }
        for (var iterator = elements.iterator(); iterator.hasNext(); ) {
            if (delta.getDelta(iterator.next().getValue(), last) >= threshold) {
                iterator.remove();
            }
        }
    }

    @Override
    public StoredId getStoredId() {
        return builtInId("mullion.deltaEvictor").with("threshold", threshold);
    }

    @Override
    public String toString() {
        return show(threshold);
    }

    @Override
    String rule() {
        return "removes the elements that differ from the last by " + threshold + " or more";
    }
}
