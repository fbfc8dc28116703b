package io.mullion.cli.spec;

import java.time.Duration;

/** The value of {@code --trigger} or {@code --evict}: both measure rows, time or the change in a column. */
public sealed interface Rule {
    record Count(long rows) implements Rule {}

    record Time(Duration span) implements Rule {}

    record Delta(String column, double threshold) implements Rule {}
}
