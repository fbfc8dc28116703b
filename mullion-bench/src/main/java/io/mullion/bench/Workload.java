package io.mullion.bench;

import java.util.Locale;

/** The workloads. Times are milliseconds of event time. */
enum Workload {
    TUMBLE(1_000, 10_000, 10_000_000, 1_000_000, 10_000, 10_000, "results=100864 checksum=0e0b6f9c9e323a46"),
    TUMBLE_WIDE(1_000_000, 500_000, 15_000_000, 5_000_000, 10_000, 10_000, "results=3074612 checksum=4f593705c9d8c207"),
    SLIDE_60(1_000, 10_000, 1_800_000, 600_000, 60_000, 1_000, "results=240278 checksum=80bab3477c09e666"),
    SLIDE_1440(100, 1_000, 4_320_000, 1_440_000, 1_440_000, 1_000, "results=576038 checksum=6bfb1eb57e202949"),
    SLIDE_OPAQUE(1_000, 10_000, 1_800_000, 600_000, 60_000, 1_000, "results=240278 checksum=a432a2bc5690083d"),
    SESSION(10_000, 10_000, 3_000_000, 500_000, 2_303, 0, "results=306602 checksum=b11e7366fb7ee881"),
    COUNT_SLIDE(1_000, 10_000, 2_100_000, 1_100_000, 1_000, 10, "results=209548 checksum=f683ac368a24efc6"),
    TIME_EVICT(100, 10_000, 1_000_000, 200_000, 10_000, 10, "results=99960 checksum=bb72ddc34c9346a5"),
    BUFFER(1_000, 10_000, 10_000_000, 1_000_000, 10_000, 10_000, "results=100864 checksum=1b91bc2eb7354a37");

    final int keys;

    /** Events per second of event time. */
    final int rate;

    final int events;

    /** How many of the events fill the state before timing starts. */
    final int lead;

    /** The window size, the session gap, or what the evictor keeps. */
    final int size;

    /** The window slide, or the trigger's count. */
    final int slide;

    /** What Flink gives for the full form. */
    final String outcome;

    Workload(int keys, int rate, int events, int lead, int size, int slide, String outcome) {
        this.keys = keys;
        this.rate = rate;
        this.events = events;
        this.lead = lead;
        this.size = size;
        this.slide = slide;
        this.outcome = outcome;
    }

    /** The events of the short form, for an engine that would take minutes over all. */
    int shortEvents() {
        return switch (this) {
            case SLIDE_60, SLIDE_OPAQUE -> 140_000;
            case SLIDE_1440 -> 9_000;
            case COUNT_SLIDE -> 1_300_000;
            default -> events;
        };
    }

    int shortLead() {
        return switch (this) {
            case SLIDE_60, SLIDE_OPAQUE -> 40_000;
            case SLIDE_1440 -> 4_000;
            default -> lead;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
