package io.mullion.internal.aligned;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.internal.util.BinaryIo;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class PendingTicksTest {
    private static final long[] ORIGINS = {-20, 1000, (1L << 40) - 20, Long.MIN_VALUE + 1, Long.MAX_VALUE - 100};

    @Test
    void agreesWithATickForEachWindow() throws IOException {
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            long[] origins = {ORIGINS[random.nextInt(ORIGINS.length)], ORIGINS[random.nextInt(ORIGINS.length)]};
            var ticks = new PendingTicks();
            var model = new TreeMap<Long, Long>();
            for (int step = 0; step < 100; step++) {
                String where = "seed " + seed + ", step " + step;
                long number = origins[random.nextInt(2)] + random.nextInt(40);
                long time = random.nextInt(12) - 4L;
                switch (random.nextInt(10)) {
                    case 0 -> {
                        ticks.dropBefore(number);
                        model.headMap(number).clear();
                    }
                    case 1, 2 -> {
                        assertThat(expand(ticks.takeDue(time)))
                                .as(where)
                                .isEqualTo(model.entrySet().stream()
                                        .filter(entry -> entry.getValue() <= time)
                                        .toList());
                        model.values().removeIf(tick -> tick <= time);
                    }
                    case 3 -> {
                        byte[] bytes = BinaryIo.bytesOf(ticks::write);
                        ticks = new PendingTicks();
                        ticks.read(new DataInputStream(new ByteArrayInputStream(bytes)));
                    }
                    default -> {
                        long last = number + random.nextInt(30) - 1;
                        ticks.set(number, last, time);
                        for (long each = number; each <= last; each++) {
                            model.merge(each, time, Math::min);
                        }
                    }
                }
                assertThat(ticks.earliest())
                        .as(where)
                        .isEqualTo(model.values().stream().reduce(PendingTicks.NONE, Math::min));
                long other = origins[random.nextInt(2)] + random.nextInt(80);
                assertThat(ticks.tickOf(other)).as(where).isEqualTo(model.getOrDefault(other, PendingTicks.NONE));
            }
        }
    }

    private static List<Map.Entry<Long, Long>> expand(List<PendingTicks.Run> runs) {
        List<Map.Entry<Long, Long>> ticks = new ArrayList<>();
        for (PendingTicks.Run run : runs) {
            for (long number = run.first(); number <= run.last(); number++) {
                ticks.add(Map.entry(number, run.tick()));
            }
        }
        return ticks;
    }
}
