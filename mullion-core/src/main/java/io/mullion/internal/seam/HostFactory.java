package io.mullion.internal.seam;

import io.mullion.internal.codec.Codecs;
import io.mullion.state.StateBackend;
import org.jspecify.annotations.Nullable;

/** What a {@link StateBackend} really is. */
public interface HostFactory extends StateBackend {
    /** Opens an empty host for one window definition. */
    <T> JobHost<T> open(HostSpec<T> spec);

    /** Returns codecs for a job without checkpoints, or null if these hosts need none. */
    default @Nullable Codecs newCodecs() {
        return null;
    }
}
