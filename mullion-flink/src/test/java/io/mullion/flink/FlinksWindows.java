package io.mullion.flink;

import static java.time.Duration.ofMillis;

import io.mullion.flink.Functions.Show;
import io.mullion.flink.Functions.ShowSorted;
import io.mullion.flink.Functions.Sum;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.windowing.assigners.EventTimeSessionWindows;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.evictors.CountEvictor;
import org.apache.flink.streaming.api.windowing.triggers.ContinuousEventTimeTrigger;

/** Flink's own windows, which say what {@link MullionsWindows} must give. */
final class FlinksWindows {
    /** Between them, these use each algorithm and each kind of contents. */
    enum Kind {
        TUMBLING,
        SLICES,
        PER_WINDOW,
        BUFFERED_SLICES,
        SESSIONS,
        COUNT_QUEUE,
        TICKING_WITH_EVICTOR
    }

    private FlinksWindows() {}

    static SingleOutputStreamOperator<String> of(Kind kind, KeyedStream<Event, String> keyed) {
        var sliding = SlidingEventTimeWindows.of(ofMillis(100), ofMillis(30));
        var tumbling = TumblingEventTimeWindows.of(ofMillis(100));
        return switch (kind) {
            case TUMBLING -> keyed.window(tumbling).aggregate(new Sum(), new Show<>());
            case SLICES -> keyed.window(sliding).allowedLateness(ofMillis(40)).aggregate(new Sum(), new Show<>());
            case PER_WINDOW -> keyed.window(sliding).reduce(Functions::add, new Show<>());
            case BUFFERED_SLICES -> keyed.window(sliding).process(new Show<>());
            case SESSIONS ->
                keyed.window(EventTimeSessionWindows.withGap(ofMillis(15)))
                        .allowedLateness(ofMillis(20))
                        .process(new ShowSorted());
            case COUNT_QUEUE -> keyed.countWindow(10, 3).reduce(Functions::add, new Show<>());
            case TICKING_WITH_EVICTOR ->
                keyed.window(tumbling)
                        .trigger(ContinuousEventTimeTrigger.of(ofMillis(30)))
                        .evictor(CountEvictor.of(4))
                        .process(new Show<>());
        };
    }
}
