package io.mullion.flink;

import static java.time.Duration.ofMillis;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.evictors.CountEvictor;
import io.mullion.flink.Functions.Show;
import io.mullion.flink.Functions.ShowSorted;
import io.mullion.flink.Functions.Sum;
import io.mullion.triggers.ContinuousEventTimeTrigger;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;

/** The twins of {@link FlinksWindows}. */
final class MullionsWindows {
    private MullionsWindows() {}

    static SingleOutputStreamOperator<String> of(
            FlinksWindows.Kind kind, KeyedStream<Event, String> stream, long cache) {
        var keyed = Mullion.on(stream);
        var sliding = keyed.window(SlidingEventTimeWindows.of(ofMillis(100), ofMillis(30)))
                .cacheBytes(cache);
        var tumbling = keyed.window(TumblingEventTimeWindows.of(ofMillis(100))).cacheBytes(cache);
        return switch (kind) {
            case TUMBLING -> tumbling.aggregate(Aggregates.sumLong(Event::value), new Show<>());
            case SLICES -> sliding.allowedLateness(ofMillis(40)).aggregate(Mullion.combinable(new Sum()), new Show<>());
            case PER_WINDOW -> sliding.reduce(Functions::add, new Show<>());
            case BUFFERED_SLICES -> sliding.process(new Show<>());
            case SESSIONS ->
                keyed.window(EventTimeSessionWindows.withGap(ofMillis(15)))
                        .allowedLateness(ofMillis(20))
                        .cacheBytes(cache)
                        .process(new ShowSorted());
            case COUNT_QUEUE ->
                keyed.countWindow(10, 3).cacheBytes(cache).reduce(Mullion.combinable(Functions::add), new Show<>());
            case TICKING_WITH_EVICTOR ->
                tumbling.trigger(ContinuousEventTimeTrigger.of(ofMillis(30)))
                        .evictor(CountEvictor.of(4))
                        .process(new Show<>());
        };
    }
}
