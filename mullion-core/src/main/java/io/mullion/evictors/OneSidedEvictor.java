package io.mullion.evictors;

import io.mullion.codec.StoredId;
import io.mullion.windows.Window;

/** An evictor with one rule, which it applies either before the function or after it. */
abstract class OneSidedEvictor<T, W extends Window> implements Evictor<T, W> {
    private final boolean after;

    OneSidedEvictor(boolean after) {
        this.after = after;
    }

    /** Applies the rule to at least one element. */
    abstract void evict(Iterable<TimestampedValue<T>> elements, int size) throws Exception;

    /** Tells whether elements are removed after the function has seen them. */
    public boolean isEvictAfter() {
        return after;
    }

    @Override
    public void evictBefore(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context)
            throws Exception {
        if (!after && size > 0) {
            evict(elements, size);
        }
    }

    @Override
    public void evictAfter(Iterable<TimestampedValue<T>> elements, int size, W window, EvictorContext context)
            throws Exception {
        if (after && size > 0) {
            evict(elements, size);
        }
    }

    /** Says what it keeps or removes. */
    abstract String rule();

    @Override
    public final String describe() {
        return rule() + (after ? ", after each firing" : ", before each firing");
    }

    final StoredId builtInId(String name) {
        return StoredId.of(name).with("after", after);
    }

    final String show(Object limit) {
        return getClass().getSimpleName() + "(" + limit + (after ? ", after)" : ")");
    }
}
