package io.mullion.internal.util;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CheckpointScheduleTest {
    private long now;

    /** When checkpoints of a given cost start, in a run whose rows take one tick each. */
    private List<Long> starts(Duration interval, long cost) {
        var schedule = new CheckpointSchedule(interval, () -> now);
        List<Long> starts = new ArrayList<>();
        while (now < 100) {
            now++;
            if (schedule.isDue(now)) {
                schedule.begin();
                starts.add(now);
                now += cost;
                schedule.end();
            }
        }
        return starts;
    }

    @Test
    void theIntervalCountsFromTheEndOfACheckpoint() {
        assertThat(starts(Duration.ofNanos(30), 2)).containsExactly(30L, 62L, 94L);
    }

    @Test
    void aSlowCheckpointLeavesTheRunAsMuchTimeAsItTook() {
        assertThat(starts(Duration.ofNanos(1), 20)).containsExactly(1L, 41L, 81L);
    }

    @Test
    void theLongestIntervalDoesNotOverflow() {
        assertThat(starts(Duration.ofDays(3_650_000), 1)).isEmpty();
    }
}
