package io.mullion;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import io.mullion.windows.WindowListener;
import java.util.ArrayList;
import java.util.List;

/** Writes down what a listener is told, with windows as {@code 0-10}. */
final class Story implements WindowListener {
    final List<String> lines = new ArrayList<>();
    private final String followed;

    Story(String followed) {
        this.followed = followed;
    }

    private static String show(Window window) {
        return window instanceof TimeWindow bounds ? bounds.getStart() + "-" + bounds.getEnd() : "global";
    }

    private void add(Object key, String line) {
        assertThat(key).isEqualTo(followed);
        lines.add(line);
    }

    @Override
    public boolean follows(Object key) {
        return key.equals(followed);
    }

    @Override
    public void onAssigned(Object key, Object element, long timestamp, Window window) {
        add(key, "assigned @" + timestamp + " " + show(window));
    }

    @Override
    public void onMerged(Object key, List<? extends Window> sources, Window result) {
        add(key, "merged " + sources.stream().map(Story::show).toList() + " " + show(result));
    }

    @Override
    public void onFired(Object key, Window window, Timing timing) {
        add(key, "fired " + show(window) + " " + timing);
    }

    @Override
    public void onEvicted(Object key, Object element, long timestamp, Window window) {
        add(key, "evicted @" + timestamp);
    }

    @Override
    public void onResult(Object key, Window window, Object result) {
        add(key, "result " + result);
    }

    @Override
    public void onPurged(Object key, Window window) {
        add(key, "purged " + show(window));
    }

    @Override
    public void onLate(Object key, Object element, long timestamp) {
        add(key, "late @" + timestamp);
    }

    @Override
    public void onUnassigned(Object key, Object element, long timestamp) {
        add(key, "unassigned @" + timestamp);
    }

    @Override
    public void onCleanedUp(Object key, Window window) {
        add(key, "cleaned up " + show(window));
    }
}
