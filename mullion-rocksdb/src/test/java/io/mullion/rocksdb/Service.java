package io.mullion.rocksdb;

import io.mullion.DataStream;
import io.mullion.Input;
import io.mullion.Job;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.WindowedStream;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.time.WatermarkStrategy;
import io.mullion.windows.TimeWindow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The parts of a service that is redeployed. They use only what release 0.1.0 had. */
final class Service {
    record Sale(String shop, long cents) {}

    final Pipeline pipeline = Pipeline.create();
    final Map<String, Input<Sale>> inputs = new TreeMap<>();
    final List<String> results = new ArrayList<>();

    /** Adds the input when it is first asked for. */
    Input<Sale> input(String name) {
        return inputs.computeIfAbsent(
                name, unused -> pipeline.input(name, WatermarkStrategy.forMonotonousTimestamps()));
    }

    static WindowedStream<Sale, String, TimeWindow> tens(DataStream<Sale> sales) {
        return sales.keyBy(Sale::shop).window(TumblingEventTimeWindows.of(Duration.ofMillis(10)));
    }

    WindowedStream<Sale, String, TimeWindow> tens(String input) {
        return tens(input(input));
    }

    <R> WindowResults<R, ?, ?> show(String label, WindowResults<R, ?, ?> window) {
        window.forEach(result -> results.add(label + "=" + result));
        return window;
    }

    WindowResults<?, ?, ?> sum(String input) {
        return show("sum " + input, tens(input).aggregate(Aggregates.sumLong(Sale::cents)));
    }

    WindowResults<?, ?, ?> max(String input) {
        return show("max " + input, tens(input).aggregate(Aggregates.maxLong(Sale::cents)));
    }

    /** Gives the first input by name 100, 300 and 200 cents, the second ten times that, and so on. All lie in [20, 30). */
    void before(Job job) {
        long factor = 1;
        for (Input<Sale> input : inputs.values()) {
            for (long cents : new long[] {100, 300, 200}) {
                job.push(input, new Sale("shop", factor * cents), 25);
            }
            factor *= 10;
        }
        job.checkpoint(Map.of("next", "3", "keys", "rocksdb"));
    }

    /** Gives each input 1 cent in the same window, after 7 that are late unless the input is new. */
    void after(Job job) {
        inputs.values().forEach(input -> job.push(input, new Sale("shop", 7), 5));
        inputs.values().forEach(input -> job.push(input, new Sale("shop", 1), 26));
        job.finish();
    }
}
