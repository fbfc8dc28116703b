package io.mullion.connect;

import io.mullion.BadElement;
import io.mullion.Input;
import io.mullion.Job;
import io.mullion.time.TimestampAssigner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a source has given in one poll, in order, until the job has it. */
final class PolledBatch<T> implements Source.Batch<T> {
    /** Something other than a single element, and how many of those came before it. It has one of its last three parts. */
    private record Mark<T>(
            int at,
            boolean ends,
            @Nullable String partition,
            @Nullable BadElement bad,
            @Nullable List<? extends T> list) {}

    private final List<T> elements = new ArrayList<>();
    private final List<Mark<T>> marks = new ArrayList<>();
    private long[] timestamps = new long[16];
    private int next;
    private boolean hasOthers;
    private boolean inList;

    @Override
    public void add(T element, long timestamp) {
        Objects.requireNonNull(element, "A source gave null. Leave it out, or give it to addBad.");
        int at = elements.size();
        if (at == timestamps.length) {
            timestamps = Arrays.copyOf(timestamps, 2 * at);
        }
        timestamps[at] = timestamp;
        elements.add(element);
    }

    @Override
    public void addAll(List<? extends T> list) {
        if (!list.isEmpty()) {
            marks.add(new Mark<>(elements.size(), false, null, null, list));
            hasOthers = true;
        }
    }

    @Override
    public void addBad(Object undecoded, Exception cause) {
        marks.add(new Mark<>(elements.size(), false, null, new BadElement(undecoded, cause), null));
        hasOthers = true;
    }

    @Override
    public void partition(String name) {
        marks.add(new Mark<>(elements.size(), false, Objects.requireNonNull(name, "name"), null, null));
    }

    @Override
    public void endPartition(String name) {
        marks.add(new Mark<>(elements.size(), true, Objects.requireNonNull(name, "name"), null, null));
    }

    boolean isEmpty() {
        return elements.isEmpty() && !hasOthers;
    }

    /** The job asks once for each element, in order. */
    long nextTimestamp() {
        return inList ? TimestampAssigner.NO_TIMESTAMP : timestamps[next++];
    }

    /** Empties the batch, and tells whether a partition has ended. */
    boolean drainTo(Job job, Input<T> input, PartitionWatermarks<T> watermarks) {
        for (Mark<T> mark : marks) {
            if (mark.partition != null) {
                watermarks.expect(mark.partition);
            }
        }
        boolean ended = false;
        for (Mark<T> mark : marks) {
            push(mark.at, job, input, watermarks);
            if (mark.list != null) {
                inList = true;
                push(mark.list, job, input, watermarks);
                inList = false;
            } else if (mark.partition == null) {
                job.setAside(Objects.requireNonNull(mark.bad));
            } else if (mark.ends) {
                watermarks.end(mark.partition);
                ended = true;
            } else {
                watermarks.select(mark.partition);
            }
        }
        push(elements.size(), job, input, watermarks);
        elements.clear();
        marks.clear();
        next = 0;
        hasOthers = false;
        return ended;
    }

    private void push(int to, Job job, Input<T> input, PartitionWatermarks<T> watermarks) {
        if (to > next) {
            push(elements.subList(next, to), job, input, watermarks);
        }
    }

    private void push(List<? extends T> list, Job job, Input<T> input, PartitionWatermarks<T> watermarks) {
        watermarks.beforeElements();
        job.pushAll(input, list);
        watermarks.afterElements();
    }
}
