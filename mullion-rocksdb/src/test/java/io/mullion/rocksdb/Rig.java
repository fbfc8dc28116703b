package io.mullion.rocksdb;

import io.mullion.Input;
import io.mullion.JobOptions;
import io.mullion.KeyedStream;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Window;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A pipeline with one input, and the results of all its jobs as text, in order. */
final class Rig {
    final Pipeline pipeline = Pipeline.create();
    final Input<Event> input = pipeline.input("events");
    final List<String> results = new ArrayList<>();

    Rig(Function<KeyedStream<Event, Object>, WindowResults<?, ?, ?>> define) {
        pipeline.registerType(Event.class);
        define.apply(input.keyBy(Event::key))
                .forEachFiring(
                        firing -> results.add(firing.key() + " " + endOf(firing.window()) + " " + firing.value()));
    }

    static Rig sums() {
        return new Rig(keyed -> keyed.window(tumbling(10)).aggregate(Aggregates.sumLong(Event::value)));
    }

    static Rig buffers() {
        return new Rig(keyed -> keyed.window(tumbling(10)).process(new Values<>()));
    }

    static TumblingEventTimeWindows tumbling(long millis) {
        return TumblingEventTimeWindows.of(Duration.ofMillis(millis));
    }

    static JobOptions onDisk(Path state, long cacheBytes) {
        return JobOptions.defaults().withStateBackend(RocksDbBackend.at(state, cacheBytes));
    }

    private static Object endOf(Window window) {
        return window instanceof TimeWindow time ? time.getEnd() : "global";
    }

    /** Gives the values of a window, in order. */
    static final class Values<W extends Window> extends ProcessWindowFunction<Event, String, Object, W> {
        @Override
        public void process(Object key, Context context, Iterable<Event> events, Collector<String> out) {
            List<Long> values = new ArrayList<>();
            events.forEach(event -> values.add(event.value() + event.text().length()));
            out.collect(values.toString());
        }
    }
}
