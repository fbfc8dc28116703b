package io.mullion.checkpoint;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Job;
import io.mullion.KeyedStream;
import io.mullion.WindowedStream;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.windows.TimeWindow;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EndlessFillTest {
    private static WindowedStream<Reading, String, TimeWindow> filled(KeyedStream<Reading, String> keyed) {
        return keyed.window(TumblingEventTimeWindows.of(ofMillis(10))).fillEmptyWindows();
    }

    @Test
    void anExpiryCanBeAddedToGetOverAGap(@TempDir Path folder) {
        new Sums(keyed -> filled(keyed).aggregate(Sums.builtIn())).leaveCheckpoint(folder);
        Sums sums = new Sums(keyed -> filled(keyed).expireAfter(ofMillis(10)).aggregate(Sums.builtIn()));
        try (Job job = sums.start(folder)) {
            job.advanceWatermark(sums.input, 1_000_000_000_000L);
            assertThat(job.stats().liveKeys()).isZero();
        }
        assertThat(sums.results).map(result -> result.replace(" ", "")).containsExactly("a[0,10)=1", "a[10,20)=0");
    }
}
