package io.mullion;

import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.TrailingWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.codec.Codec;
import io.mullion.evictors.CountEvictor;
import io.mullion.functions.KeySelector;
import io.mullion.internal.plan.Windowing;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.PurgingTrigger;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.Window;
import java.util.Objects;

/**
 * A stream whose elements are grouped by a key.
 *
 * @param <T> the type of the elements
 * @param <KEY> the type of the key
 */
public final class KeyedStream<T, KEY> extends DataStream<T> {
    final KeySelector<? super T, KEY> keys;

    KeyedStream(DataStream<T> stream, KeySelector<? super T, KEY> keys) {
        super(stream.pipeline, stream.port, stream.type);
        this.keys = keys;
    }

    @Override
    public KeyedStream<T, KEY> withCodec(Codec<T> codec) {
        return new KeyedStream<>(super.withCodec(codec), keys);
    }

    /** Puts the elements of each key into windows. */
    public <W extends Window> WindowedStream<T, KEY, W> window(WindowAssigner<? super T, W> assigner) {
        return new WindowedStream<>(this, Windowing.of(Objects.requireNonNull(assigner, "assigner"), type));
    }

    /** Gives each element a result over the elements of its key that precede it. */
    public TrailingStream<T, KEY> trailing(TrailingWindows windows) {
        return new TrailingStream<>(this, windows);
    }

    /** Groups the elements of each key into batches of this size. */
    public WindowedStream<T, KEY, GlobalWindow> countWindow(long size) {
        return window(GlobalWindows.create()).trigger(PurgingTrigger.of(CountTrigger.of(size)));
    }

    /** Every {@code slide} elements of a key, fires with its last {@code size}, or with fewer at first. */
    public WindowedStream<T, KEY, GlobalWindow> countWindow(long size, long slide) {
        return window(GlobalWindows.create()).evictor(CountEvictor.of(size)).trigger(CountTrigger.of(slide));
    }
}
