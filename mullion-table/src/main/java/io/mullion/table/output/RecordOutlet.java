package io.mullion.table.output;

import org.jspecify.annotations.Nullable;

/** An outlet that takes each result by itself. */
public interface RecordOutlet extends Outlet {
    /** The key is null in a run without keys. The timestamp is the window's last millisecond, if it has bounds. */
    void send(@Nullable String key, String json, long timestamp);
}
