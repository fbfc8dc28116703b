package io.mullion.internal.flow;

import io.mullion.codec.Codec;
import io.mullion.internal.codec.Copier;
import io.mullion.internal.seam.KeySize;
import io.mullion.internal.seam.Preview;
import io.mullion.internal.seam.Progress;
import io.mullion.internal.seam.WindowListing;
import io.mullion.windows.Firing;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/** A look into one running window definition. It changes no answer. */
public final class WindowInspector {
    private final WindowOperator<?, ?, ?, ?> window;
    private final List<WatermarkOperator<?>> sources;

    /** @param sources where the definition's watermark comes from */
    WindowInspector(WindowOperator<?, ?, ?, ?> window, List<WatermarkOperator<?>> sources) {
        this.window = window;
        this.sources = sources;
    }

    /** Returns the definition's name. */
    public String name() {
        return window.name;
    }

    /** Returns its watermark and its clock. */
    public Progress progress() {
        return window.progress;
    }

    /** Returns the indexes of the inputs without which the watermark cannot rise. */
    public int[] heldBackBy() {
        // As in a union, a stream that is behind the watermark does not count until it has caught up.
        List<WatermarkOperator<?>> counting = sources.stream()
                .filter(source ->
                        !source.isIdle() && !source.hasEnded() && source.current() >= window.progress.watermark)
                .toList();
        long least =
                counting.stream().mapToLong(WatermarkOperator::current).min().orElse(0);
        return counting.stream()
                .filter(source -> source.current() == least)
                .flatMapToInt(source -> Arrays.stream(source.inputs))
                .distinct()
                .sorted()
                .toArray();
    }

    /** Gives the size of each key, with the number of its windows. */
    public void measure(ObjLongConsumer<KeySize> sizes) {
        window.host.forEachKey(key -> {
            WindowListing windows = new WindowListing(0, ZoneOffset.UTC);
            key.list(windows);
            sizes.accept(key.size(window.spec.codecs()), windows.count());
        });
    }

    /** Lists the windows of a key, if it has any. */
    public void list(Object key, WindowListing listing) {
        window.host.forKey(key, found -> found.list(listing));
    }

    /** Returns what the earliest windows of a key would give if they fired now. */
    public List<Firing<?, ?, ?>> preview(Object key, int limit, Map<Class<?>, Codec<?>> registered) {
        Preview preview = new Preview(limit, new Copier(registered, window.spec.codecs()));
        List<Firing<?, ?, ?>> results = new ArrayList<>();
        window.host.forKey(key, found -> results.addAll(found.results(preview)));
        return results;
    }
}
