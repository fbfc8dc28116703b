package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.evictors.CountEvictor;
import io.mullion.flink.Functions.Show;
import org.apache.flink.api.common.typeinfo.Types;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Buffers that are partly Flink's objects and partly bytes, as they are once a POJO's subclass has come. */
public class BufferedSubclassTest {
    /** The type of the stream. */
    public static class Plain {
        public long time;

        @Override
        public String toString() {
            return getClass().getSimpleName() + time;
        }
    }

    /** Flink has not been told of this. */
    public static class Special extends Plain {}

    private static Harness sessions(String backend) throws Exception {
        var keyed = Harness.keyed()
                .map(event -> new Plain(), Types.POJO(Plain.class))
                .keyBy(element -> "a", Types.STRING);
        var results = Mullion.on(keyed)
                .window(EventTimeSessionWindows.withGap(ofMillis(5)))
                .allowedLateness(ofMillis(10))
                .evictor(CountEvictor.of(4))
                .process(new Show<>());
        return new Harness(backend, results, 0, 1, Harness.class.getClassLoader());
    }

    private static void give(Harness harness, Plain element, long time) throws Exception {
        element.time = time;
        harness.element(element, time);
    }

    @ParameterizedTest
    @ValueSource(strings = {"hashmap", "rocksdb"})
    void theyAreMergedEvictedAndDropped(String backend) throws Exception {
        try (Harness before = sessions(backend).open();
                Harness after = sessions(backend)) {
            give(before, new Plain(), 0);
            give(before, new Plain(), 1);
            give(before, new Plain(), 9);
            give(before, new Special(), 10);
            after.restore(before.snapshot());
            give(after, new Plain(), 5);
            assertThat(after.watermark(14).results()).containsExactly("a 0..15 [Plain1, Plain9, Special10, Plain5]");
            give(after, new Special(), 6);
            assertThat(after.results()).containsExactly("a 0..15 [Plain9, Special10, Plain5, Special6]");

            // The key has ended, so its next log has the first one's id.
            give(after.watermark(50), new Plain(), 60);
            assertThat(after.watermark(70).results()).containsExactly("a 60..65 [Plain60]");
        }
    }
}
