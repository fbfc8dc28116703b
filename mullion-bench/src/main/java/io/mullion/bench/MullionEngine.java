package io.mullion.bench;

import io.mullion.DataStream;
import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.KeyedStream;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.assigners.GlobalWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.evictors.TimeEvictor;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.state.StateBackend;
import io.mullion.time.WatermarkStrategy;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.TimeWindow;
import java.time.Duration;
import java.util.Arrays;

/** The workloads through Mullion's public API. */
final class MullionEngine implements MeasuredEngine {
    private final JobOptions options;

    MullionEngine() {
        this(JobOptions.defaults());
    }

    private MullionEngine(JobOptions options) {
        this.options = options;
    }

    static MullionEngine general() {
        return new MullionEngine(JobOptions.defaults().withGeneralAlgorithm());
    }

    static MullionEngine on(StateBackend backend) {
        return new MullionEngine(JobOptions.defaults().withStateBackend(backend));
    }

    @Override
    public Operator open(Case of, Checksum out) {
        Pipeline pipeline = Pipeline.create();
        Input<Event> input = inputOf(pipeline);
        DataStream<Event> stream = of.variant() == Case.Variant.MAPPED
                ? input.filter(event -> event.value > 0).map(event -> event)
                : input;
        KeyedStream<Event, Object> keyed = of.variant() == Case.Variant.STRINGS
                ? stream.keyBy(event -> ((Event.Named) event).name)
                : stream.keyBy(event -> event.key);
        define(of, keyed).forEachFiring(firing -> {
            if (firing.window() instanceof TimeWindow window) {
                out.add(firing.key(), window.getStart(), window.getEnd(), firing.value());
            } else {
                out.add(firing.key(), 0, 0, firing.value());
            }
        });
        return operatorOf(pipeline.start(options), input, of.variant() == Case.Variant.SINGLE);
    }

    /** Adds an input that takes its timestamps from the events, and its watermarks from the feed. */
    static Input<Event> inputOf(Pipeline pipeline) {
        return pipeline.input(
                "events",
                WatermarkStrategy.<Event>noWatermarks().withTimestampAssigner((event, previous) -> event.timestamp));
    }

    /** Feeds a job. With {@code singly}, each event has its own call. */
    static Operator operatorOf(Job job, Input<Event> input, boolean singly) {
        return new Operator() {
            @Override
            public void process(Event[] events, int from, int to) {
                if (!singly) {
                    job.pushAll(input, Arrays.asList(events).subList(from, to));
                    return;
                }
                for (int i = from; i < to; i++) {
                    job.push(input, events[i]);
                }
            }

            @Override
            public void watermark(long watermark) {
                job.advanceWatermark(input, watermark);
            }

            @Override
            public void finish() {
                job.finish();
            }
        };
    }

    private static WindowResults<Long, Object, ?> define(Case of, KeyedStream<Event, Object> keyed) {
        Workload workload = of.workload();
        Duration size = Duration.ofMillis(workload.size);
        Duration slide = Duration.ofMillis(workload.slide);
        AggregateFunction<Event, ?, Long> max = Aggregates.maxLong(event -> event.value);
        AggregateFunction<Event, ?, Long> plainSum = Aggregates.sumLong(event -> event.value);
        AggregateFunction<Event, ?, Long> sum = switch (of.variant()) {
            case USER -> new TotalAggregate.Sum();
            case WORDS ->
                Aggregates.<Event, Long, Long, Long, Long>combine(
                        Aggregates.count(), plainSum, max, (count, total, most) -> total);
            default -> plainSum;
        };
        return switch (workload) {
            case TUMBLE, TUMBLE_WIDE -> {
                var windows = keyed.window(TumblingEventTimeWindows.of(size));
                yield (of.variant() == Case.Variant.TRIGGER ? windows.trigger(new AtEnd()) : windows).aggregate(sum);
            }
            case SLIDE_60 -> {
                var windows = keyed.window(SlidingEventTimeWindows.of(size, slide));
                var atEnd = WindowEndTrigger.inEventTime();
                yield switch (of.variant()) {
                    case END -> windows.trigger(atEnd).aggregate(sum);
                    case EARLY ->
                        windows.trigger(atEnd.withEarlyFirings(Duration.ofSeconds(10)))
                                .aggregate(sum);
                    default -> windows.aggregate(sum);
                };
            }
            case SLIDE_1440 ->
                keyed.window(SlidingEventTimeWindows.of(size, slide)).aggregate(max);
            case SLIDE_OPAQUE ->
                keyed.window(SlidingEventTimeWindows.of(size, slide)).aggregate(new TotalAggregate.Hash());
            case SESSION -> keyed.window(EventTimeSessionWindows.withGap(size)).aggregate(Aggregates.count());
            case COUNT_SLIDE -> keyed.countWindow(workload.size, workload.slide).aggregate(sum);
            case TIME_EVICT ->
                keyed.window(GlobalWindows.create())
                        .trigger(CountTrigger.of(workload.slide))
                        .evictor(TimeEvictor.of(size))
                        .aggregate(max);
            case BUFFER -> keyed.window(TumblingEventTimeWindows.of(size)).process(new HashAll());
        };
    }

    private static final class HashAll extends ProcessWindowFunction<Event, Long, Object, TimeWindow> {
        @Override
        public void process(Object key, Context context, Iterable<Event> events, Collector<Long> out) {
            out.collect(TotalAggregate.hash(events));
        }
    }

    /** Does what the default trigger does, which the planner cannot know. */
    private static final class AtEnd extends Trigger<Event, TimeWindow> {
        @Override
        public TriggerResult onElement(Event event, long timestamp, TimeWindow window, TriggerContext context) {
            if (context.getCurrentWatermark() >= window.maxTimestamp()) {
                return TriggerResult.FIRE;
            }
            context.registerEventTimeTimer(window.maxTimestamp());
            return TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onEventTime(long time, TimeWindow window, TriggerContext context) {
            return time == window.maxTimestamp() ? TriggerResult.FIRE : TriggerResult.CONTINUE;
        }

        @Override
        public TriggerResult onProcessingTime(long time, TimeWindow window, TriggerContext context) {
            return TriggerResult.CONTINUE;
        }

        @Override
        public void clear(TimeWindow window, TriggerContext context) {
            context.deleteEventTimeTimer(window.maxTimestamp());
        }
    }
}
