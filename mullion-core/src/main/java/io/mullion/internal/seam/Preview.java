package io.mullion.internal.seam;

import io.mullion.internal.codec.Copier;
import io.mullion.windows.Firing;
import io.mullion.windows.Window;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Takes the windows of one key that could fire, and works out what the earliest few would give. */
public final class Preview {
    private record Entry(Window window, Supplier<? extends List<? extends Firing<?, ?, ?>>> results) {}

    /** Copies whatever a user's function is given. */
    public final Copier copier;

    private final int most;
    private final List<Entry> entries = new ArrayList<>();

    /** Works out at most so many windows. */
    public Preview(int most, Copier copier) {
        this.most = most;
        this.copier = copier;
    }

    /** Tells whether a window that ends after all those so far would still count. */
    public boolean wantsMore() {
        return entries.size() < most;
    }

    /** Takes a window. Its results are asked for once all windows are here, in the order of their ends, or never. */
    public void add(Window window, Supplier<? extends List<? extends Firing<?, ?, ?>>> results) {
        entries.add(new Entry(window, results));
    }

    /** Returns the results of the windows. */
    public List<Firing<?, ?, ?>> results() {
        entries.sort(Comparator.comparingLong(entry -> entry.window.maxTimestamp()));
        List<Firing<?, ?, ?>> results = new ArrayList<>();
        for (Entry entry : entries.subList(0, Math.min(most, entries.size()))) {
            results.addAll(entry.results.get());
        }
        return results;
    }
}
