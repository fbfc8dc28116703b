package io.mullion.cli.output;

import org.jspecify.annotations.Nullable;

/** An outlet that takes each result by itself. */
public interface RecordOutlet extends Outlet {
    /** The key is null in a run without keys. */
    void send(@Nullable String key, String json);
}
