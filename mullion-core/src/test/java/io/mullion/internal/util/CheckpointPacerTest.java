package io.mullion.internal.util;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CheckpointPacerTest {
    private long micros;

    @Test
    void aStepIsAsLongAsTheJobHasHadWithinItsBounds() {
        var pacer = new CheckpointPacer(() -> micros * 1000);
        List<Long> steps = new ArrayList<>();
        micros = 70_000;
        pacer.begin();
        for (long work : new long[] {300, 300, 100, 1900, 20_000, 1_600_000}) {
            micros += work;
            pacer.step(time -> {
                steps.add(time.toNanos() / 1000);
                micros += time.toNanos() / 1000;
                return false;
            });
        }
        assertThat(steps).containsExactly(600L, 2000L, 3000L, 100_000L);
    }
}
