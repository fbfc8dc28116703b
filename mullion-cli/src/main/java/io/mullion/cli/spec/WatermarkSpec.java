package io.mullion.cli.spec;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How rows that are taken as they come move the watermark.
 *
 * @param outOfOrder how far it trails the newest row
 * @param idle the silence after which it runs on with the clock
 * @param maxJump how far ahead a row is believed without others to confirm it
 */
public record WatermarkSpec(
        Duration outOfOrder,
        @Nullable Duration idle,
        @Nullable Duration maxJump) {}
