package io.mullion.cli.spec;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How rows that are taken as they come move the watermark.
 *
 * @param outOfOrder how far it trails the newest row
 * @param idle the silence after which it runs on with the clock
 * @param maxJump how far ahead a single row may be and still move the watermark
 */
public record WatermarkSpec(
        Duration outOfOrder,
        @Nullable Duration idle,
        @Nullable Duration maxJump) {}
