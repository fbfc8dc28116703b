package io.mullion.internal.contents;

import io.mullion.codec.StoredType;
import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimestampedValue;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.collections.Entries;
import io.mullion.internal.seam.Log;
import io.mullion.internal.user.FiringSink;
import io.mullion.windows.Window;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The elements with their timestamps, for any evictor. At each firing it evicts, computes afresh, and evicts again.
 *
 * @param <T> the type of the elements
 * @param <W> the type of the windows
 */
public final class EvictingBuffer<T, W extends Window> extends LogContents<T> {
    private final Evictor<T, W> evictor;
    private final Evictor<T, W> previewEvictor;
    private final Evictor.EvictorContext context;
    private final FiringSink<T> sink;
    private final @Nullable FoldContents<T> fold;

    /**
     * Creates the contents. What is left after eviction goes through the fold or, without one, to the sink.
     *
     * @param previewEvictor stands in for the evictor in a preview, and tells no listener
     */
    public EvictingBuffer(
            Supplier<Log<T>> logs,
            StoredType<T> type,
            Evictor<T, W> evictor,
            Evictor<T, W> previewEvictor,
            Evictor.EvictorContext context,
            @Nullable FoldContents<T> fold,
            FiringSink<T> sink) {
        super(logs, type);
        this.previewEvictor = previewEvictor;
        this.evictor = evictor;
        this.context = context;
        this.fold = fold;
        this.sink = sink;
    }

    @Override
    public void add(Cell cell, T element, long timestamp) {
        log(cell).append(element, timestamp);
    }

    @Override
    @SuppressWarnings("unchecked") // The window is one of this definition's.
    public boolean fire(Cell cell, Window window) throws Exception {
        Entries<T> entries = log(cell).read();
        EvictableEntries<T> remaining = new EvictableEntries<>(entries);
        evictor.evictBefore(remaining.timestamped(), remaining.size(), (W) window, context);
        evaluate(remaining, window);
        evictor.evictAfter(remaining.timestamped(), remaining.size(), (W) window, context);
        if (remaining.size() < entries.size()) {
            log(cell).replace(remaining.toEntries());
        }
        return remaining.size() > 0;
    }

    @Override
    @SuppressWarnings("unchecked") // The window is one of this definition's.
    public void preview(Cell cell, Window window, Copier copier) throws Exception {
        EvictableEntries<T> remaining = new EvictableEntries<>(copy(log(cell).read(), copier));
        previewEvictor.evictBefore(remaining.timestamped(), remaining.size(), (W) window, context);
        evaluate(remaining, window);
    }

    private void evaluate(EvictableEntries<T> remaining, Window window) throws Exception {
        if (fold == null) {
            sink.elements(remaining.values());
        } else {
            Cell total = new Cell();
            fold.open(total);
            for (TimestampedValue<T> element : remaining.timestamped()) {
                fold.add(total, element.getValue(), element.getTimestamp());
            }
            fold.fireEvicted(total, window);
        }
    }
}
