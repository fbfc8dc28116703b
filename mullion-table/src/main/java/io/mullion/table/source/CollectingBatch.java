package io.mullion.table.source;

import io.mullion.connect.Source;
import java.util.ArrayList;
import java.util.List;

/** Collects what a source's polls give as one list, whichever partitions it came from. */
final class CollectingBatch<T> implements Source.Batch<T> {
    final List<T> items = new ArrayList<>();

    @Override
    public void add(T item, long timestamp) {
        items.add(item);
    }

    @Override
    public void addBad(Object undecoded, Exception cause) {
        throw new IllegalStateException("The command's sources set their bad rows aside themselves.", cause);
    }

    @Override
    public void partition(String name) {}

    @Override
    public void endPartition(String name) {}
}
