package io.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Job;
import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.state.ValueState;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.windows.GlobalWindow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A fixture whose named state is of two generations of one class, and which no longer needs the former name. */
class GenerationsTest {
    record Before(long value, String note) {}

    record After(int added, long value) {}

    /** Emits what a key has stored, and then stores its reading. */
    private static <V> Sums remembering(Class<V> type, Function<Reading, V> remember) {
        return new Sums(keyed -> keyed.countWindow(1)
                .process(new ProcessWindowFunction<Reading, String, String, GlobalWindow>() {
                    @Override
                    public void process(String key, Context context, Iterable<Reading> readings, Collector<String> out)
                            throws Exception {
                        ValueState<V> state =
                                context.globalState().getState(new ValueStateDescriptor<>("memory", type));
                        out.collect(String.valueOf(state.value()));
                        state.update(remember.apply(readings.iterator().next()));
                    }
                }));
    }

    private static Sums after() {
        return remembering(After.class, reading -> new After(7, reading.value()));
    }

    static void write(Path folder) {
        remembering(Before.class, reading -> new Before(reading.value(), "note"))
                .leaveCheckpoint(folder);
        Sums second = after();
        second.pipeline.registerFormerName(After.class, Before.class.getName());
        try (Job job = second.start(folder)) {
            second.push(job, "b", 2, 2);
            job.checkpoint(Map.of());
        }
    }

    @Test
    void itOpens(@TempDir Path folder) throws IOException {
        try (InputStream in = getClass().getResourceAsStream("/fixtures-2/GENERATIONS")) {
            Files.copy(in, folder.resolve("checkpoint-1"));
        }
        Sums third = after();
        try (Job job = third.start(folder)) {
            third.push(job, "a", 3, 3);
            third.push(job, "b", 4, 4);
        }
        assertThat(third.results).containsExactly("a=After[added=0, value=1]", "b=After[added=7, value=2]");
    }
}
