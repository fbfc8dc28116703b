package io.mullion.internal.collections;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.internal.util.TimeDomain;
import io.mullion.internal.util.Times;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WakeQueueTest {
    @Test
    void wakesByTimeAndThenInTheOrderOfAsking() throws Exception {
        for (int spread : new int[] {3, 50, 100_000}) {
            Random random = new Random(spread);
            WakeQueue<Named> queue = new WakeQueue<>(spread == 50 ? TimeDomain.PROCESSING : TimeDomain.EVENT);
            List<Named> keys = new ArrayList<>();
            for (int i = 0; i < 1000; i++) {
                keys.add(new Named(i));
            }
            Map<Named, Long> model = new LinkedHashMap<>();
            long now = 0;
            for (int step = 1; step <= 60_000; step++) {
                Named key = keys.get(random.nextInt(keys.size()));
                long time = now + random.nextInt(spread);
                if (random.nextInt(3) == 0) {
                    queue.cancel(key);
                    model.remove(key);
                } else {
                    assertThat(queue.timeOf(key)).isEqualTo(model.getOrDefault(key, Times.NONE));
                    if (time < model.getOrDefault(key, Long.MAX_VALUE)) {
                        queue.cancel(key);
                        queue.add(key, time);
                        model.remove(key);
                        model.put(key, time);
                    }
                }
                if (step % 5000 == 0) {
                    long limit = now + spread / 3;
                    List<Map.Entry<Named, Long>> woken = new ArrayList<>();
                    queue.drain(limit, (due, at) -> woken.add(Map.entry(due, at)));
                    assertThat(woken)
                            .isNotEmpty()
                            .isEqualTo(model.entrySet().stream()
                                    .filter(entry -> entry.getValue() <= limit)
                                    .sorted(Map.Entry.comparingByValue())
                                    .toList());
                    model.values().removeIf(at -> at <= limit);
                    now = limit;
                }
            }
        }
    }
}
