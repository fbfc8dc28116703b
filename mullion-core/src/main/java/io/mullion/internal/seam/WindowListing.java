package io.mullion.internal.seam;

import io.mullion.internal.util.Phrases;
import io.mullion.windows.Window;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Takes the live windows of one key. It counts all, and keeps the first few with what they wait for. */
public final class WindowListing {
    /**
     * One window.
     *
     * @param window the window
     * @param waitsFor what it waits for, in words
     */
    public record Entry(Window window, String waitsFor) {}

    /** The zone in which times are shown. */
    public final ZoneId zone;

    private final int most;
    private final List<Entry> entries = new ArrayList<>(0);
    private long count;

    /** Keeps at most so many windows. */
    public WindowListing(int most, ZoneId zone) {
        this.most = most;
        this.zone = zone;
    }

    /** Takes a window. Its words are asked for at once, or never. */
    public void add(Window window, Supplier<String> waitsFor) {
        if (count++ < most) {
            entries.add(new Entry(window, waitsFor.get()));
        }
    }

    /** Adds a clause to each window so far. */
    public void addToEach(String clause) {
        entries.replaceAll(entry -> new Entry(entry.window, Phrases.join(entry.waitsFor, clause)));
    }

    /** Counts the windows. */
    public long count() {
        return count;
    }

    /** Returns those that it has kept, in the order of their ends. */
    public List<Entry> entries() {
        entries.sort(Comparator.comparingLong(entry -> entry.window.maxTimestamp()));
        return entries;
    }
}
