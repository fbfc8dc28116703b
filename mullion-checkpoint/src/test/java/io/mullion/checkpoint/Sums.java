package io.mullion.checkpoint;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.KeyedStream;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Combinable;
import io.mullion.process.WindowFunction;
import io.mullion.time.WatermarkStrategy;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Window;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Ways to sum readings, and a pipeline that collects one's results as text. */
final class Sums {
    final Pipeline pipeline = Pipeline.create();
    final Input<Reading> input = pipeline.input(
            "readings",
            WatermarkStrategy.<Reading>noWatermarks().withTimestampAssigner((reading, none) -> reading.time()));
    final List<String> results = new ArrayList<>();

    Sums(Function<KeyedStream<Reading, String>, WindowResults<?, ?, ?>> definition) {
        definition
                .apply(input.keyBy(Reading::key))
                .forEachFiring(firing -> results.add(firing.key()
                        + (firing.window() instanceof TimeWindow w ? "[" + w.getStart() + "," + w.getEnd() + ")" : "")
                        + "=" + firing.value()));
    }

    static Sums tumbling() {
        return new Sums(
                keyed -> keyed.window(TumblingEventTimeWindows.of(ms(10))).aggregate(builtIn()));
    }

    static Duration ms(long millis) {
        return Duration.ofMillis(millis);
    }

    static AggregateFunction<Reading, ?, Long> builtIn() {
        return Aggregates.sumLong(Reading::value);
    }

    static <W extends Window> WindowFunction<Reading, Long, String, W> overElements() {
        return (key, window, readings, out) -> {
            long sum = 0;
            for (Reading reading : readings) {
                sum += reading.value();
            }
            out.collect(sum);
        };
    }

    Job start(Path folder) {
        return pipeline.start(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder)));
    }

    void push(Job job, String key, long value, long time) {
        job.push(input, new Reading(key, value, time));
    }

    /** Leaves a checkpoint with a=1 at 1 in it. */
    void leaveCheckpoint(Path folder) {
        try (Job job = start(folder)) {
            push(job, "a", 1, 1);
            job.checkpoint(Map.of());
        }
    }

    /** A class with no empty constructor and a private field. */
    static final class Total {
        private long sum;

        Total(long sum) {
            this.sum = sum;
        }
    }

    static class Plain implements AggregateFunction<Reading, Total, Long> {
        @Override
        public Total createAccumulator() {
            return new Total(0);
        }

        @Override
        public Total add(Reading reading, Total total) {
            total.sum += reading.value();
            return total;
        }

        @Override
        public Long getResult(Total total) {
            return total.sum;
        }

        @Override
        public Total merge(Total a, Total b) {
            a.sum += b.sum;
            return a;
        }
    }

    static final class Combining extends Plain implements Combinable {}
}
