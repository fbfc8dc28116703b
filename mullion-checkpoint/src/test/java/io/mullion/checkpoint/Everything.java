package io.mullion.checkpoint;

import static io.mullion.checkpoint.Sums.ms;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.state.ListStateDescriptor;
import io.mullion.state.MapStateDescriptor;
import io.mullion.state.ReducingStateDescriptor;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.time.WatermarkStrategy;
import io.mullion.windows.TimeWindow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A pipeline with all that has state besides the algorithms: inputs, idleness, a union, the clock, named state. */
final class Everything {
    record Place(String name, List<Integer> floors) {}

    record Parcel(Place place, Object value) {}

    enum Mood {
        CALM,
        KEEN {}
    }

    private static final Place HALL = new Place("hall", List.of(1, 2));

    final Pipeline pipeline = Pipeline.create();
    final Input<Parcel> busy = pipeline.input("busy", WatermarkStrategy.forMonotonousTimestamps());
    final Input<Parcel> quiet = pipeline.input(
            "quiet", WatermarkStrategy.<Parcel>forMonotonousTimestamps().withIdleness(ms(100)));
    final List<Object> values = new ArrayList<>();
    final List<String> notes = new ArrayList<>();

    Everything() {
        var noted = busy.union(quiet)
                .keyBy(Parcel::place)
                .window(TumblingEventTimeWindows.of(ms(10)))
                .process(new Noting());
        noted.forEach(notes::add);
        noted.windowAll(TumblingProcessingTimeWindows.of(ms(1000)))
                .aggregate(Aggregates.count())
                .forEach(count -> notes.add(count + " notes"));
    }

    private Job start(Path folder) {
        return pipeline.start(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder)));
    }

    /** The first window has fired, the second holds the samples, and the quiet input has been so since 50. */
    void before(Path folder) {
        try (Job job = start(folder)) {
            job.advanceClock(40);
            job.push(busy, new Parcel(HALL, "first"), 1);
            job.push(quiet, new Parcel(HALL, "quiet"), 10);
            Samples.all().forEach(sample -> job.push(busy, new Parcel(HALL, sample), 11));
            job.advanceClock(50);
            job.push(busy, new Parcel(HALL, "ahead"), 25);
            job.checkpoint(Map.of());
        }
    }

    /** Expects the notes of {@link #NOTES_AFTER}. */
    void after(Path folder) {
        try (Job job = start(folder)) {
            job.push(busy, new Parcel(HALL, "late"), 5);
            job.advanceClock(150);
            notes.add("at 150, " + job.stats().lateElements() + " late");
            job.advanceClock(151);
            job.advanceClock(999);
        }
    }

    static final List<String> NOTES_AFTER = List.of("at 150, 1 late", "KEEN [0] {hall=0} 1", "2 notes");

    private final class Noting extends ProcessWindowFunction<Parcel, String, Place, TimeWindow> {
        @Override
        public void process(Place place, Context context, Iterable<Parcel> parcels, Collector<String> out)
                throws Exception {
            var mood = context.globalState().getState(new ValueStateDescriptor<>("mood", Mood.class));
            var starts = context.globalState().getListState(new ListStateDescriptor<>("starts", Long.class));
            var byName =
                    context.globalState().getMapState(new MapStateDescriptor<>("by name", String.class, Long.class));
            var firings = context.globalState()
                    .getReducingState(new ReducingStateDescriptor<>("firings", Integer::sum, Integer.class));
            out.collect(mood.value() + " " + starts.get() + " {hall=" + byName.get("hall") + "} " + firings.get());
            mood.update(Mood.KEEN);
            starts.add(context.window().getStart());
            byName.put(place.name(), context.window().getStart());
            firings.add(1);
            parcels.forEach(parcel -> values.add(parcel.value()));
        }
    }
}
