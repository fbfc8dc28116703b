package io.mullion.conformance;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Makes the steps of one random scenario. Times are small, so that edges and ties come up by themselves. */
final class RandomSteps {
    private static final long DECADE = 315_576_000_000L;

    private final Dice dice;
    private final long scale;
    private final List<Step> steps = new ArrayList<>();
    private long lowestValue = -5;
    private long highestValue = 20;
    private int percentWithoutTimestamp;
    private boolean watermarkLeaps = true;
    private boolean clockLeaps = true;
    private long watermark = Long.MIN_VALUE;
    private long clock;

    /** The scale is about the length of a window. */
    RandomSteps(Dice dice, long scale) {
        this.dice = dice;
        this.scale = scale;
    }

    RandomSteps values(long lowest, long highest) {
        lowestValue = lowest;
        highestValue = highest;
        return this;
    }

    RandomSteps withoutTimestamps(int percent) {
        percentWithoutTimestamp = percent;
        return this;
    }

    /** Continuous triggers fire for each tick that a leap passes, so they need these off. */
    RandomSteps leaps(boolean ofWatermark, boolean ofClock) {
        watermarkLeaps = ofWatermark;
        clockLeaps = ofClock;
        return this;
    }

    /** A few keys whose times drift forward in some disorder, with both clocks moving among them. */
    List<Step> drifting(int length) {
        List<String> keys = List.of("a", "b", "c").subList(0, 1 + dice.below(3));
        long disorder = dice.oneOf(0L, 1L, scale, 3 * scale);
        long pace = dice.oneOf(1L, 1 + scale / 3, 1 + scale);
        long now = dice.oneOf(0L, -3 * scale, -1000L, 1_700_000_000_000L);
        now = clockLeaps ? now : Math.min(now, 0);
        for (int i = 0; i < length; i++) {
            int choice = dice.below(100);
            if (choice < 55) {
                now += dice.between(0, pace);
                element(dice.oneOf(keys), now - dice.between(0, disorder));
            } else if (choice < 67) {
                element(dice.oneOf(keys), now + dice.between(-4 * scale, 2 * scale));
            } else if (choice < 83) {
                watermark(now - dice.between(-1, dice.oneOf(1L, scale, 2 * scale)));
            } else if (choice < 98) {
                clock(clock + dice.between(0, dice.oneOf(0L, 1L, pace, scale)));
            } else if (choice == 98 && watermarkLeaps) {
                now += dice.between(DECADE, 5 * DECADE);
                if (dice.flip()) {
                    watermark(now - scale);
                }
            } else if (clockLeaps) {
                clock(clock + dice.between(DECADE, 5 * DECADE));
            }
        }
        return ended();
    }

    /**
     * One key with a great many windows open at once. Batches cover the whole span, each in an order of its own, and
     * between them time moves a part of the way, so that later batches are partly late.
     */
    List<Step> crowded(int elements, long span, Domain time, long lateness) {
        long origin = dice.oneOf(0L, -span / 2);
        int batches = 2 + dice.below(3);
        for (int batch = 0; batch < batches; batch++) {
            int count = batch == 0 ? elements : elements / 6;
            for (long timestamp : times(count, origin, origin + span + batch * span / 8)) {
                element("a", timestamp);
                if (time == Domain.PROCESSING) {
                    clock(clock + dice.between(0, Math.max(1, 2 * span / elements)));
                } else if (batch > 0 && dice.percent(10)) {
                    watermark(watermark + dice.between(1, 3));
                }
            }
            watermark(origin + dice.between(span * batch / batches, span * (batch + 1) / batches));
            if (time == Domain.EVENT && dice.flip()) {
                creep(elements / 10, origin + span, lateness);
            }
        }
        return ended();
    }

    /** Expires windows one or two at a time, and keeps opening ones just ahead of those or anywhere else. */
    private void creep(int rounds, long end, long lateness) {
        for (int i = 0; i < rounds && watermark < end; i++) {
            long stride = Math.min(scale, 20);
            watermark(watermark + dice.between(1, 2 * stride));
            for (int left = 1 + dice.below(4); left > 0; left--) {
                element(
                        "a",
                        dice.flip()
                                ? dice.between(watermark, end + 2 * stride)
                                : watermark - lateness + dice.between(0, 2 * stride));
            }
        }
    }

    private List<Long> times(int count, long from, long to) {
        List<Long> times = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            times.add(dice.between(from, to));
        }
        switch (dice.below(4)) {
            case 0 -> times.sort(Comparator.naturalOrder());
            case 1 -> times.sort(Comparator.reverseOrder());
            default -> {}
        }
        return times;
    }

    private List<Step> ended() {
        clock(clock + 4 * scale + 30);
        if (watermarkLeaps) {
            watermark(Long.MAX_VALUE);
        }
        return steps;
    }

    private void element(String key, long timestamp) {
        long value = dice.between(lowestValue, highestValue);
        steps.add(Step.element(key, value, dice.percent(percentWithoutTimestamp) ? null : timestamp));
    }

    private void watermark(long to) {
        if (to > watermark) {
            watermark = to;
            steps.add(Step.watermark(to));
        }
    }

    /** A step to the same time counts: it runs the timers that were set for that time since the last one. */
    private void clock(long to) {
        clock = to;
        steps.add(Step.clock(to));
    }
}
