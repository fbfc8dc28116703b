package io.mullion.table.sort;

import io.mullion.table.error.DataException;
import io.mullion.table.error.Text;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sorts more items than fit in memory. Equal items keep the order in which they were added.
 *
 * <p>Invariant: each run on disk is sorted, and was added wholly before the next run and the items held.
 *
 * <p>Cost: O(n log n); an item is written and read at most once. The disk is not touched while the items fit the
 * {@link SpillSpace}.
 */
public final class SpillingSorter<T> implements AutoCloseable {
    private record Run(long start, int size) {}

    private final Comparator<? super T> order;
    private final SpillCodec<T> codec;
    private final SpillSpace space;
    private final List<T> held = new ArrayList<>();
    private final List<Run> runs = new ArrayList<>();
    private long heldBytes;
    private @Nullable SpillFile file;

    public SpillingSorter(Comparator<? super T> order, SpillCodec<T> codec, SpillSpace space) {
        this.order = order;
        this.codec = codec;
        this.space = space;
    }

    public void add(T item) {
        held.add(item);
        heldBytes += codec.heapBytes(item);
        if (heldBytes > space.heapBytes()) {
            try {
                spill();
            } catch (IOException e) {
                throw failure(e);
            }
        }
    }

    public boolean isEmpty() {
        return held.isEmpty() && runs.isEmpty();
    }

    /** Hands over all items in order, which leaves the sorter empty and ready for more. */
    public void drainTo(Consumer<? super T> consumer) {
        try {
            Supplier<@Nullable T> items = drain();
            for (T item = items.get(); item != null; item = items.get()) {
                consumer.accept(item);
            }
        } finally {
            close();
        }
    }

    /** Returns a supplier of all items in order, and then of null. Close the sorter before it takes more. */
    public Supplier<@Nullable T> drain() {
        if (runs.isEmpty()) {
            Iterator<T> items = MergeSort.sorted(held, order).iterator();
            return () -> items.hasNext() ? items.next() : null;
        }
        try {
            return merge(spill());
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private SpillFile spill() throws IOException {
        if (file == null) {
            file = new SpillFile(space.folder());
        }
        SpillFile target = file;
        if (!held.isEmpty()) {
            runs.add(new Run(target.flush(), held.size()));
            for (T item : MergeSort.sorted(held, order)) {
                codec.write(item, target.out());
            }
            held.clear();
            heldBytes = 0;
        }
        return target;
    }

    private Supplier<@Nullable T> merge(SpillFile source) throws IOException {
        source.flush();
        var merge = new Merge();
        for (Run run : runs) {
            merge.others.add(new Head(run, source.readFrom(run.start())));
        }
        return merge;
    }

    /** Forgets all items and frees the disk. */
    @Override
    public void close() {
        held.clear();
        runs.clear();
        heldBytes = 0;
        try {
            if (file != null) {
                file.close();
                file = null;
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private DataException failure(IOException e) {
        return new DataException(
                "Cannot sort in " + space.folder() + ": " + Text.reason(e) + ". Set TMPDIR to another folder.", e);
    }

    /**
     * Input is often nearly sorted, so the run that gave the last item stays out of the queue while it gives the next
     * too.
     */
    private final class Merge implements Supplier<@Nullable T> {
        final PriorityQueue<Head> others = new PriorityQueue<>();
        private @Nullable Head current;

        @Override
        public @Nullable T get() {
            Head head = current;
            if (head == null) {
                head = others.poll();
            } else if (!others.isEmpty() && others.peek().compareTo(head) < 0) {
                others.add(head);
                head = others.remove();
            }
            if (head == null) {
                return null;
            }
            T item = head.item;
            try {
                current = head.advance() ? head : null;
            } catch (IOException e) {
                throw failure(e);
            }
            return item;
        }
    }

    /** The first item of a run that has not been handed over. */
    private final class Head implements Comparable<Head> {
        final Run run;
        final DataInput in;
        T item;
        int taken = 1;

        Head(Run run, DataInput in) throws IOException {
            this.run = run;
            this.in = in;
            this.item = codec.read(in);
        }

        @Override
        public int compareTo(Head other) {
            int byItem = order.compare(item, other.item);
            return byItem != 0 ? byItem : Long.compare(run.start(), other.run.start());
        }

        boolean advance() throws IOException {
            if (taken == run.size()) {
                return false;
            }
            item = codec.read(in);
            taken++;
            return true;
        }
    }
}
