package io.mullion.bench;

import java.time.Duration;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.GlobalWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.evictors.CountEvictor;
import org.apache.flink.streaming.api.windowing.evictors.Evictor;
import org.apache.flink.streaming.api.windowing.evictors.TimeEvictor;
import org.apache.flink.streaming.api.windowing.triggers.CountTrigger;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.streaming.api.windowing.windows.Window;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** A workload in Flink's own parts and functions. */
public record FlinkWindows<W extends Window>(
        WindowAssigner<Object, W> assigner,
        Trigger<Object, W> trigger,
        @Nullable Evictor<Object, W> evictor) {
    static FlinkWindows<?> of(Workload workload) {
        Duration size = Duration.ofMillis(workload.size);
        return switch (workload) {
            case TUMBLE, TUMBLE_WIDE, BUFFER -> plain(TumblingEventTimeWindows.of(size));
            case SLIDE_60, SLIDE_1440, SLIDE_OPAQUE ->
                plain(SlidingEventTimeWindows.of(size, Duration.ofMillis(workload.slide)));
            case SESSION -> plain(EventTimeSessionWindows.withGap(size));
            case COUNT_SLIDE ->
                new FlinkWindows<>(
                        GlobalWindows.create(), CountTrigger.of(workload.slide), CountEvictor.of(workload.size));
            case TIME_EVICT ->
                new FlinkWindows<>(GlobalWindows.create(), CountTrigger.of(workload.slide), TimeEvictor.of(size));
        };
    }

    private static FlinkWindows<TimeWindow> plain(WindowAssigner<Object, TimeWindow> assigner) {
        return new FlinkWindows<>(assigner, assigner.getDefaultTrigger(), null);
    }

    /** The buffer workload has {@link HashAll} in its place. */
    static TotalAggregate function(Workload workload) {
        return switch (workload) {
            case TUMBLE, TUMBLE_WIDE, SLIDE_60, COUNT_SLIDE -> new TotalAggregate.Sum();
            case SLIDE_1440, TIME_EVICT -> new TotalAggregate.Max();
            case SLIDE_OPAQUE, BUFFER -> new TotalAggregate.Hash();
            case SESSION -> new TotalAggregate.Count();
        };
    }

    /** One result. The global window has 0 as its start and end. */
    public record Result(Object key, long start, long end, long value) {
        static Result of(Object key, Window window, long value) {
            return window instanceof TimeWindow time
                    ? new Result(key, time.getStart(), time.getEnd(), value)
                    : new Result(key, 0, 0, value);
        }

        void addTo(Checksum checksum) {
            checksum.add(key, start, end, value);
        }
    }

    static final class Label<K, W extends Window> implements WindowFunction<Long, Result, K, W> {
        @Override
        public void apply(K key, W window, Iterable<Long> aggregate, Collector<Result> out) {
            out.collect(Result.of(key, window, aggregate.iterator().next()));
        }
    }

    static final class HashAll<K, W extends Window> extends ProcessWindowFunction<Event, Result, K, W> {
        @Override
        public void process(K key, Context context, Iterable<Event> events, Collector<Result> out) {
            out.collect(Result.of(key, context.window(), TotalAggregate.hash(events)));
        }
    }
}
