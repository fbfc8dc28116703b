package io.mullion.connect;

import io.mullion.BadElement;
import io.mullion.Input;
import io.mullion.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a source has given in one poll, in order, until the job has it. */
final class PolledBatch<T> implements Source.Batch<T> {
    /** Something other than an element, and how many elements came before it. It has a partition or a bad element. */
    private record Mark(
            int at,
            @Nullable String partition,
            boolean ends,
            @Nullable BadElement bad) {}

    private final List<T> elements = new ArrayList<>();
    private final List<Mark> marks = new ArrayList<>();
    private long[] timestamps = new long[16];
    private int next;
    private boolean hasBad;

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
    public void addBad(Object undecoded, Exception cause) {
        marks.add(new Mark(elements.size(), null, false, new BadElement(undecoded, cause)));
        hasBad = true;
    }

    @Override
    public void partition(String name) {
        marks.add(new Mark(elements.size(), Objects.requireNonNull(name, "name"), false, null));
    }

    @Override
    public void endPartition(String name) {
        marks.add(new Mark(elements.size(), Objects.requireNonNull(name, "name"), true, null));
    }

    boolean isEmpty() {
        return elements.isEmpty() && !hasBad;
    }

    /** The job asks once for each element, in order. */
    long nextTimestamp() {
        return timestamps[next++];
    }

    /** Empties the batch, and tells whether a partition has ended. */
    boolean drainTo(Job job, Input<T> input, PartitionWatermarks<T> watermarks) {
        for (Mark mark : marks) {
            if (mark.partition != null) {
                watermarks.expect(mark.partition);
            }
        }
        boolean ended = false;
        for (Mark mark : marks) {
            push(mark.at, job, input, watermarks);
            if (mark.partition == null) {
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
        hasBad = false;
        return ended;
    }

    private void push(int to, Job job, Input<T> input, PartitionWatermarks<T> watermarks) {
        if (to > next) {
            watermarks.beforeElements();
            job.pushAll(input, next == 0 && to == elements.size() ? elements : elements.subList(next, to));
            watermarks.afterElements();
        }
    }
}
