package io.mullion.cli.spec;

import io.mullion.table.row.Key;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which a run is observed. None of them changes a result.
 *
 * @param report the file of the page
 * @param traced the key of {@code --trace}
 * @param metrics where Prometheus is served
 * @param dry whether results, late rows and bad rows go nowhere
 */
public record WatchSpec(
        @Nullable String report,
        @Nullable Key traced,
        @Nullable InetSocketAddress metrics,
        boolean dry) {}
