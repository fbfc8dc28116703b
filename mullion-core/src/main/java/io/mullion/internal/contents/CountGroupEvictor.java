package io.mullion.internal.contents;

import io.mullion.evictors.CountEvictor;
import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimestampedValue;
import io.mullion.windows.Window;
import java.math.BigInteger;
import java.util.Iterator;

/**
 * A count evictor as an {@link EvictingQueue} sees it: it keeps the last groups of elements, of which the newest may be
 * unfinished. At a firing none is, and the two agree. A preview may come between firings, so a buffer uses this for it, and
 * the answer does not depend on the plan.
 *
 * @param group how many elements always leave together
 * @param kept how many groups stay
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public record CountGroupEvictor<T, W extends Window>(long group, long kept) implements Evictor<T, W> {
    /** For a window that fires only at multiples of {@code step}. */
    public static <T, W extends Window> CountGroupEvictor<T, W> of(CountEvictor<?> evictor, long step) {
        long group = BigInteger.valueOf(step)
                .gcd(BigInteger.valueOf(evictor.getMaxCount()))
                .longValueExact();
        return new CountGroupEvictor<>(group, evictor.getMaxCount() / group);
    }

    @Override
    public void evictBefore(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context) {
        long groups = (size - 1) / group + 1;
        Iterator<TimestampedValue<T>> oldest = elements.iterator();
        for (long left = Math.min(size, (groups - kept) * group); left > 0; left--) {
            oldest.next();
            oldest.remove();
        }
    }

    @Override
    public void evictAfter(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context) {}
}
