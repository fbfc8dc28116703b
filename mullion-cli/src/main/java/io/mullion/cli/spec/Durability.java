package io.mullion.cli.spec;

import io.mullion.table.error.UsageException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a run keeps on disk besides its outputs. None of it changes a result.
 *
 * @param interval the time between checkpoints, if there are any
 */
public record Durability(
        @Nullable String checkpointDir,
        Duration interval,
        @Nullable String stateDir) {
    private static final String DEFAULT_INTERVAL = "10s";

    static Durability parse(@Nullable String checkpointDir, @Nullable String every, @Nullable String stateDir) {
        if (every != null && checkpointDir == null) {
            throw new UsageException(
                    "--checkpoint-every says when to take checkpoints, but not where. Add --checkpoint-dir DIR.");
        }
        String interval = every == null ? DEFAULT_INTERVAL : every;
        return new Durability(
                checkpointDir, new Argument("--checkpoint-every", interval).positiveDuration(interval), stateDir);
    }
}
