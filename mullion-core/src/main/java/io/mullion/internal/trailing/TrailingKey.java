package io.mullion.internal.trailing;

import io.mullion.codec.Codec;
import io.mullion.internal.collections.Cell;
import io.mullion.internal.collections.Entries;
import io.mullion.internal.seam.KeyState;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The elements of one key. Only they are stored, since all partial results can be made from them again.
 *
 * @param <T> the type of the elements
 */
public final class TrailingKey<T> extends KeyState {
    /** Folding so few elements anew is as fast as keeping partial results, and takes no memory. */
    private static final int FEW = 8;

    final ElementHistory<T> history = new ElementHistory<>();

    /** Null until one has had to wait. */
    @Nullable
    PendingElements<T> pending;

    /** By length; empty while the history is short. */
    private List<RunningFold<T>> running = List.of();

    TrailingKey() {}

    /** Returns the position that the next element of counted windows gets. */
    long nextNumber() {
        return history.size() == 0 ? 0 : history.newest().last() + 1;
    }

    int pendingCount() {
        return pending == null ? 0 : pending.size();
    }

    long newestTime() {
        HistoryPage<T> page = history.newest();
        return page.timestamps[page.end - 1];
    }

    /** Tells whether the element is now the first to wait. */
    boolean await(T element, long timestamp) {
        if (pending == null) {
            pending = new PendingElements<>();
        }
        return pending.add(element, timestamp);
    }

    /** Adds an element to the history, and returns its position. */
    long remember(T element, long timestamp, boolean counted, TrailingFold<T> fold) throws Exception {
        long position = counted ? nextNumber() : timestamp;
        history.add(position, timestamp, element, counted).packLast(fold);
        for (int i = 0; i < running.size(); i++) {
            running.get(i).added(position, timestamp, element, fold);
        }
        return position;
    }

    void forgetThrough(long position) {
        history.dropThrough(position);
        if (history.size() == 0) {
            running = List.of();
        }
    }

    /** Adds a range of one of so many lengths to a cell, and tells whether it had any elements. */
    boolean addRange(int length, int lengths, long from, long to, Cell into, TrailingFold<T> fold) throws Exception {
        if (running.isEmpty() && fold.isCombinable && history.size() > FEW) {
            running = Stream.generate(() -> new RunningFold<>(fold))
                    .limit(lengths)
                    .toList();
        }
        boolean runs = from <= to && !running.isEmpty() && running.get(length).canReach(to);
        return runs ? running.get(length).addTo(into, from, to, history, fold) : history.addRange(from, to, into, fold);
    }

    Entries<T> pendingInOrder() {
        return pending == null ? new Entries<>(0) : pending.inOrder();
    }

    /** Checkpoints hold these bytes, so they may not change. */
    void write(DataOutput out, Codec<T> codec) throws IOException {
        out.writeInt(history.size());
        for (HistoryPage<T> page = history.size() == 0 ? null : history.oldest(); page != null; page = page.next) {
            for (int i = page.start; i < page.end; i++) {
                out.writeLong(page.timestamps[i]);
                codec.write(page.element(i), out);
            }
        }
        Entries<T> waiting = pendingInOrder();
        out.writeInt(waiting.size());
        for (int i = 0; i < waiting.size(); i++) {
            out.writeLong(waiting.tag(i));
            codec.write(waiting.element(i), out);
        }
    }

    static <T> TrailingKey<T> read(DataInput in, Codec<T> codec, boolean counted) throws IOException {
        var key = new TrailingKey<T>();
        for (int left = in.readInt(); left > 0; left--) {
            long timestamp = in.readLong();
            key.history.add(counted ? key.nextNumber() : timestamp, timestamp, codec.read(in), counted);
        }
        for (int left = in.readInt(); left > 0; left--) {
            long timestamp = in.readLong();
            key.await(codec.read(in), timestamp);
        }
        return key;
    }
}
