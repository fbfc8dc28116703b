package io.mullion.process;

import io.mullion.state.KeyedStateStore;

/**
 * What a rich window function can reach at any time. Its state belongs to the key being handled, and is the same as
 * {@code globalState()}. A handle may be fetched in {@code open} and kept.
 */
public interface RuntimeContext extends KeyedStateStore {}
