package io.mullion.internal.seam;

import io.mullion.internal.codec.Codecs;
import io.mullion.windows.Firing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A key's state with the algorithm that understands it, for looking only. It is not kept past the call that gave it.
 *
 * @param algorithm the algorithm
 * @param state the state
 * @param <T> the type of the elements
 * @param <S> the state of a key
 */
public record KeyView<T, S extends KeyState>(Algorithm<T, S> algorithm, S state) {
    /** See {@link Algorithm#unreported}. */
    public long unreported() {
        return algorithm.unreported(state);
    }

    /** See {@link Algorithm#list}. */
    public void list(WindowListing listing) {
        algorithm.list(state, listing);
    }

    /** Returns the results of {@link Algorithm#preview}. */
    public List<Firing<?, ?, ?>> results(Preview preview) {
        algorithm.preview(state, preview);
        return preview.results();
    }

    /** Measures the key, which takes as long as writing it. Without codecs, its bytes are a guess. */
    public KeySize size(@Nullable Codecs codecs) {
        return KeySize.of(state, algorithm, codecs);
    }
}
