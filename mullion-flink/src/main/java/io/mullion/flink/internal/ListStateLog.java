package io.mullion.flink.internal;

import io.mullion.internal.collections.Entries;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.Log;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.java.tuple.Tuple2;

/** A log that is Flink's list state, with its id as the namespace. It is used only while its key is the current one. */
record ListStateLog<T>(KeyedStateAccess<T> keyed, long id) implements Log<T> {
    private static final Long NO_TAG = Entries.NO_TAG;

    private static <T> Tuple2<T, Long> entry(T element, long tag) {
        return tag == Entries.NO_TAG ? Tuple2.of(element, NO_TAG) : Tuple2.of(element, tag);
    }

    @Override
    public void append(T element, long tag) {
        try {
            keyed.log(id).add(entry(keyed.keepElement(element), tag));
        } catch (Exception e) {
            throw Failure.of(e, null, null);
        }
    }

    @Override
    public Entries<T> read() {
        Entries<T> entries = new Entries<>(16);
        try {
            Iterable<Tuple2<T, Long>> stored = keyed.log(id).get();
            if (stored != null) {
                stored.forEach(entry -> entries.append(entry.f0, entry.f1));
            }
        } catch (Exception e) {
            throw Failure.of(e, null, null);
        }
        return entries;
    }

    private static <T> List<Tuple2<T, Long>> list(Entries<T> entries) {
        List<Tuple2<T, Long>> list = new ArrayList<>(entries.size());
        for (int i = 0; i < entries.size(); i++) {
            list.add(entry(entries.element(i), entries.tag(i)));
        }
        return list;
    }

    @Override
    public void replace(Entries<T> entries) {
        try {
            keyed.log(id).update(list(entries));
        } catch (Exception e) {
            throw Failure.of(e, null, null);
        }
    }

    @Override
    public void join(Log<T> later) {
        List<Tuple2<T, Long>> entries = list(later.read());
        later.drop();
        try {
            keyed.log(id).addAll(entries);
        } catch (Exception e) {
            throw Failure.of(e, null, null);
        }
    }

    @Override
    public void drop() {
        try {
            keyed.log(id).clear();
        } catch (Exception e) {
            throw Failure.of(e, null, null);
        }
    }
}
