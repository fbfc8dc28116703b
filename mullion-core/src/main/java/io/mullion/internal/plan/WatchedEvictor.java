package io.mullion.internal.plan;

import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimestampedValue;
import io.mullion.internal.user.StateScope;
import io.mullion.windows.Window;
import io.mullion.windows.WindowListener;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells a listener of each element that another evictor removes. */
final class WatchedEvictor<T, W extends Window> implements Evictor<T, W> {
    private final Evictor<T, W> evictor;
    private final transient WindowListener listener;
    private final transient StateScope<W> scope;

    WatchedEvictor(Evictor<T, W> evictor, WindowListener listener, StateScope<W> scope) {
        this.evictor = evictor;
        this.listener = listener;
        this.scope = scope;
    }

    @Override
    public void evictBefore(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context)
            throws Exception {
        evictor.evictBefore(watch(elements, window), size, window, context);
    }

    @Override
    public void evictAfter(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context)
            throws Exception {
        evictor.evictAfter(watch(elements, window), size, window, context);
    }

    private Iterable<TimestampedValue<T>> watch(Iterable<TimestampedValue<T>> elements, W window) {
        Object key = scope.key().key();
        return !listener.follows(key)
                ? elements
                : () -> new Iterator<>() {
                    private final Iterator<TimestampedValue<T>> all = elements.iterator();
                    private @Nullable TimestampedValue<T> current;

                    @Override
                    public boolean hasNext() {
                        return all.hasNext();
                    }

                    @Override
                    public TimestampedValue<T> next() {
                        current = all.next();
                        return current;
                    }

                    @Override
                    public void remove() {
                        all.remove();
                        TimestampedValue<T> removed = Objects.requireNonNull(current);
                        listener.onEvicted(key, removed.getValue(), removed.getTimestamp(), window);
                    }
                };
    }
}
