package io.mullion.internal.algorithm;

import io.mullion.internal.contents.Contents;
import io.mullion.internal.seam.Algorithm;
import io.mullion.internal.seam.Failure;
import io.mullion.internal.seam.KeyState;
import io.mullion.internal.seam.Preview;
import io.mullion.internal.seam.Storage;
import io.mullion.internal.seam.WindowListing;
import io.mullion.internal.util.Phrases;
import io.mullion.internal.util.TimeDomain;
import io.mullion.triggers.TriggerResult;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.Timing;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;

/**
 * The global window with a count trigger: a counter beside the contents, and no timers.
 *
 * @param <T> the type of the elements
 */
public final class CountedAlgorithm<T> implements Algorithm<T, CountedAlgorithm.Key> {
    private final WindowRules<T, GlobalWindow> rules;
    private final Contents<T> contents;
    private final long every;
    private final TriggerResult onCount;

    /** Fires every so many elements, and then purges if asked to. */
    public CountedAlgorithm(WindowRules<T, GlobalWindow> rules, long every, boolean purge) {
        this.rules = rules;
        this.contents = rules.contents;
        this.every = every;
        this.onCount = purge ? TriggerResult.FIRE_AND_PURGE : TriggerResult.FIRE;
    }

    /** The contents of a key's window, if it is {@code filled}, and the elements since it last fired. */
    public static final class Key extends KeyState {
        private boolean filled;
        private long count;

        private Key() {}
    }

    @Override
    public Key newKey() {
        return new Key();
    }

    @Override
    public boolean add(Key key, T element, long timestamp) {
        try {
            rules.assigned(key, element, timestamp, GlobalWindow.get());
            if (!key.filled) {
                contents.open(key);
                key.filled = true;
            }
            contents.add(key, element, timestamp);
        } catch (Exception e) {
            throw Failure.of(e, key.key(), GlobalWindow.get());
        }
        if (++key.count < every) {
            return false;
        }
        key.count = 0;
        key.filled = rules.apply(onCount, key, GlobalWindow.get(), Timing.EARLY, key);
        return !key.filled;
    }

    @Override
    public void wake(Key key, TimeDomain domain, long time) {}

    @Override
    public void close(Key key) {
        if (key.filled) {
            TriggerResult result = rules.atEnd(key.count > 0);
            rules.progress.unfinished += result.isFire() ? 0 : key.count;
            rules.applyAtEnd(result, key, GlobalWindow.get(), Timing.ON_TIME, key);
        }
        rules.expire(key, GlobalWindow.get());
    }

    @Override
    public long nextWake(Key key, TimeDomain domain) {
        return NEVER;
    }

    @Override
    public boolean isEmpty(Key key) {
        return !key.filled && key.userState == null;
    }

    @Override
    public long unreported(Key key) {
        return key.count;
    }

    @Override
    public void list(Key key, WindowListing listing) {
        if (key.filled) {
            listing.add(GlobalWindow.get(), () -> Phrases.count(key.count, every));
        }
    }

    @Override
    public void preview(Key key, Preview preview) {
        if (key.filled) {
            rules.preview(key, GlobalWindow.get(), key, preview);
        }
    }

    @Override
    public void write(Key key, DataOutput out, Storage<T> storage) throws IOException {
        rules.scope.write(key, out, storage);
        out.writeBoolean(key.filled);
        if (key.filled) {
            out.writeLong(key.count);
            contents.write(key, out, storage);
        }
    }

    @Override
    public Key read(DataInput in, Storage<T> storage) throws IOException {
        Key key = new Key();
        rules.scope.read(key, in, storage);
        key.filled = in.readBoolean();
        if (key.filled) {
            key.count = in.readLong();
            contents.read(key, in, storage);
        }
        return key;
    }
}
