package io.mullion.flink;

import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.TrailingWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.evictors.CountEvictor;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.windows.Window;
import java.util.Objects;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.windowing.windows.GlobalWindow;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/**
 * A Flink stream whose elements are grouped by a key.
 *
 * @param <T> the type of the elements
 * @param <K> the type of the key
 */
public final class MullionKeyedStream<T, K> {
    private final KeyedStream<T, K> stream;

    MullionKeyedStream(KeyedStream<T, K> stream) {
        this.stream = stream;
    }

    /** Puts the elements of each key into windows. */
    public <W extends Window> MullionWindowedStream<T, K, W, TimeWindow> window(WindowAssigner<? super T, W> assigner) {
        return new MullionWindowedStream<>(stream, Objects.requireNonNull(assigner, "assigner"));
    }

    /** Puts all elements of each key into one global window. */
    public MullionWindowedStream<T, K, io.mullion.windows.GlobalWindow, GlobalWindow> window(GlobalWindows assigner) {
        return new MullionWindowedStream<>(stream, Objects.requireNonNull(assigner, "assigner"));
    }

    /** Gives each element a result over the elements of its key that precede it. */
    public MullionTrailingStream<T, K> trailing(TrailingWindows windows) {
        return new MullionTrailingStream<>(stream, Objects.requireNonNull(windows, "windows"));
    }

    /** Groups the elements of each key into batches of this size. */
    public MullionWindowedStream<T, K, io.mullion.windows.GlobalWindow, GlobalWindow> countWindow(long size) {
        return window(GlobalWindows.create()).trigger(PurgingTrigger.of(CountTrigger.of(size)));
    }

    /**
     * After every {@code slide} elements of a key, fires with the last {@code size} elements, or with all if there are
     * fewer.
     */
    public MullionWindowedStream<T, K, io.mullion.windows.GlobalWindow, GlobalWindow> countWindow(
            long size, long slide) {
        return window(GlobalWindows.create()).evictor(CountEvictor.of(size)).trigger(CountTrigger.of(slide));
    }
}
