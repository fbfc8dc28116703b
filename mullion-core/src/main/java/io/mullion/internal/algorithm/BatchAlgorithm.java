package io.mullion.internal.algorithm;

import io.mullion.assigners.BatchWindows;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.Preview;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.seam.WindowListing;
import io.mullion.internal.util.Phrases;
import io.mullion.internal.util.TimeDomain;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * Batches that close when they are full or time out. A key has one open batch, in its own cell.
 *
 * @param <T> the type of the elements
 */
public final class BatchAlgorithm<T> implements Algorithm<T, BatchAlgorithm.Key> {
    /** The rules that it follows. */
    public final WindowRules<T, TimeWindow> rules;

    private final BatchWindows assigner;

    /** Creates the algorithm. */
    public BatchAlgorithm(WindowRules<T, TimeWindow> rules, BatchWindows assigner) {
        this.rules = rules;
        this.assigner = assigner;
    }

    /** The open batch of a key, if its {@code count} is above 0. */
    public static final class Key extends KeyState {
        private long count;
        private long start;
        private long end;

        private Key() {}
    }

    @Override
    public Key newKey() {
        return new Key();
    }

    @Override
    public boolean add(Key key, T element, long timestamp) throws Exception {
        TimeWindow own =
                assigner.assignWindows(element, timestamp, rules.progress).get(0);
        if (rules.isExpired(own.maxTimestamp())) {
            rules.skip(key, element, timestamp);
            return true;
        }
        if (key.count > 0 && (own.getStart() >= key.end || own.getEnd() <= key.start)) {
            fire(key, Timing.ON_TIME);
        }
        try {
            if (key.count == 0) {
                key.start = own.getStart();
                key.end = own.getEnd();
                rules.contents.open(key);
            }
            key.start = Math.min(key.start, own.getStart());
            if (rules.listenerOf(key) != null) {
                rules.assigned(key, element, timestamp, new TimeWindow(key.start, key.end));
            }
            rules.contents.add(key, element, timestamp);
        } catch (Exception e) {
            throw Failure.of(e, key.key(), new TimeWindow(key.start, key.end));
        }
        key.count++;
        if (rules.eventTime && key.end - 1 <= rules.now()) {
            fire(key, Timing.LATE);
        } else if (key.count == assigner.getMaxCount()) {
            fire(key, Timing.ON_TIME);
        }
        return key.count <= 1;
    }

    @Override
    public void wake(Key key, TimeDomain domain, long time) {
        if (key.count > 0 && key.end - 1 <= time) {
            fire(key, Timing.ON_TIME);
        }
    }

    @Override
    public void close(Key key) {
        if (key.count > 0) {
            fire(key, Timing.EARLY);
        }
    }

    private void fire(Key key, Timing timing) {
        TimeWindow window = new TimeWindow(key.start, key.end);
        key.count = 0;
        rules.applyAtEnd(TriggerResult.FIRE_AND_PURGE, key, window, timing, key);
        rules.expire(key, window);
    }

    @Override
    public long nextWake(Key key, TimeDomain domain) {
        return key.count > 0 && domain == rules.domain ? key.end - 1 : NEVER;
    }

    @Override
    public boolean isEmpty(Key key) {
        return key.count == 0 && key.userState == null;
    }

    @Override
    public long unreported(Key key) {
        return key.count;
    }

    @Override
    public void list(Key key, WindowListing listing) {
        if (key.count > 0) {
            listing.add(
                    new TimeWindow(key.start, key.end),
                    () -> Phrases.count(key.count, assigner.getMaxCount()) + "; times out "
                            + Phrases.at(rules.eventTime, key.end - 1, rules.now(), listing.zone));
        }
    }

    @Override
    public void preview(Key key, Preview preview) {
        if (key.count > 0) {
            rules.preview(key, new TimeWindow(key.start, key.end), key, preview);
        }
    }

    @Override
    public void write(Key key, DataOutput out, Storage<T> storage) throws IOException {
        rules.scope.write(key, out, storage);
        out.writeLong(key.count);
        if (key.count > 0) {
            out.writeLong(key.start);
            out.writeLong(key.end);
            rules.contents.write(key, out, storage);
        }
    }

    @Override
    public Key read(DataInput in, Storage<T> storage) throws IOException {
        Key key = new Key();
        rules.scope.read(key, in, storage);
        key.count = in.readLong();
        if (key.count > 0) {
            key.start = in.readLong();
            key.end = in.readLong();
            rules.contents.read(key, in, storage);
        }
        return key;
    }
}
