package io.mullion.checkpoint;

import static io.mullion.checkpoint.Sums.builtIn;
import static io.mullion.checkpoint.Sums.ms;
import static io.mullion.checkpoint.Sums.overElements;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.KeyedStream;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.WindowedStream;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.CalendarWindows;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.TumblingProcessingTimeWindows;
import io.mullion.codec.StoredId;
import io.mullion.evictors.CountEvictor;
import io.mullion.evictors.Evictor;
import io.mullion.evictors.TimestampedValue;
import io.mullion.functions.AggregateFunction;
import io.mullion.functions.Collector;
import io.mullion.process.ProcessWindowFunction;
import io.mullion.state.CheckpointException;
import io.mullion.state.ValueState;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.time.Watermark;
import io.mullion.time.WatermarkGenerator;
import io.mullion.time.WatermarkOutput;
import io.mullion.time.WatermarkStrategy;
import io.mullion.triggers.CountTrigger;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Window;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which changes to a pipeline its checkpoints survive. */
class DefinitionTest {
    @TempDir
    Path folder;

    private static WindowedStream<Reading, String, TimeWindow> tens(KeyedStream<Reading, String> keyed) {
        return keyed.window(TumblingEventTimeWindows.of(ms(10)));
    }

    private static Sums sliding(AggregateFunction<Reading, ?, Long> function) {
        return new Sums(
                keyed -> keyed.window(SlidingEventTimeWindows.of(ms(10), ms(5))).aggregate(function));
    }

    private void assertRefused(
            Function<KeyedStream<Reading, String>, WindowResults<?, ?, ?>> definition, String... words) {
        assertRefused(new Sums(definition), words);
    }

    private void assertRefused(Sums sums, String... words) {
        assertThatThrownBy(() -> sums.start(folder))
                .isInstanceOf(CheckpointException.class)
                .hasMessageContainingAll("is from another definition", "empty folder")
                .hasMessageContainingAll(words);
    }

    private List<String> finish(Sums sums) {
        try (Job job = sums.start(folder)) {
            job.finish();
        }
        return sums.results;
    }

    @Test
    void eachDifferenceIsNamed() {
        Sums.tumbling().leaveCheckpoint(folder);
        assertRefused(
                keyed -> keyed.window(TumblingEventTimeWindows.of(ms(20))).aggregate(builtIn()),
                "its assigner is TumblingEventTimeWindows(10ms)",
                "(20ms)");
        assertRefused(
                keyed ->
                        keyed.window(TumblingEventTimeWindows.of(ms(10), ms(1))).aggregate(builtIn()),
                "assigner");
        assertRefused(
                keyed -> keyed.window(TumblingProcessingTimeWindows.of(ms(10))).aggregate(builtIn()), "assigner");
        assertRefused(
                keyed -> tens(keyed).trigger(CountTrigger.of(2)).aggregate(builtIn()), "trigger", "CountTrigger(2)");
        assertRefused(keyed -> tens(keyed).evictor(CountEvictor.of(2)).aggregate(builtIn()), "its evictor is none");
        assertRefused(keyed -> tens(keyed).allowedLateness(ms(1)).aggregate(builtIn()), "lateness is 0 ms", "1 ms");
        assertRefused(
                keyed -> tens(keyed).aggregate(Aggregates.maxLong(Reading::value)),
                "accumulator is sumLong()",
                "maxLong()");
        assertRefused(keyed -> tens(keyed).aggregate(new Sums.Plain()), "accumulator", "Sums$Total");
        assertRefused(keyed -> tens(keyed).apply(overElements()), "function is aggregate", "process");
        assertRefused(keyed -> tens(keyed).aggregate(builtIn()).uid("v2"), "uid is not set", "\"v2\"");
        assertRefused(
                keyed -> keyed.keyBy(Reading::time)
                        .window(TumblingEventTimeWindows.of(ms(10)))
                        .aggregate(builtIn()),
                "key type is java.lang.String",
                "java.lang.Long");
        assertRefused(keyed -> tens(keyed).aggregate(Aggregates.count()), "accumulator is sumLong()", "count()");

        assertThat(finish(Sums.tumbling())).containsExactly("a[0,10)=1");
    }

    @Test
    void stepsWithoutStateAndNamesMayChange() {
        Sums.tumbling().leaveCheckpoint(folder);
        Sums changed = new Sums(keyed -> tens(keyed.filter(reading -> true).keyBy(reading -> reading.key()))
                .aggregate(builtIn())
                .name("new"));
        assertThat(finish(changed)).containsExactly("a[0,10)=1");
    }

    @Test
    void aCheckpointKeepsItsAlgorithmWhenThePlannerWouldChooseAnother() {
        sliding(new Sums.Plain()).leaveCheckpoint(folder);
        Sums now = sliding(new Sums.Combining());
        try (Job job = now.start(folder)) {
            assertThat(job.plans().get(0).toString()).contains("per-window", "checkpoint");
            now.push(job, "a", 2, 6);
            job.finish();
        }
        assertThat(now.results).containsExactly("a[-5,5)=1", "a[0,10)=3", "a[5,15)=2");
    }

    @Test
    void sharedSlicesNeedTheFunctionToStayCombinable() {
        sliding(new Sums.Combining()).leaveCheckpoint(folder);
        assertRefused(sliding(new Sums.Plain()), "not Combinable");
    }

    private interface KeepsAll extends Evictor<Reading, Window> {
        @Override
        default void evictBefore(
                Iterable<TimestampedValue<Reading>> all, int size, Window window, EvictorContext context) {}

        @Override
        default void evictAfter(
                Iterable<TimestampedValue<Reading>> all, int size, Window window, EvictorContext context) {}
    }

    /** The text of each has a hash code or a lambda's name in it, which differ from run to run. */
    @Test
    void usersOwnPartsAreRecognised() {
        record Keeping(Predicate<Reading> test, Object token) implements KeepsAll {}
        new Sums(keyed -> tens(keyed)
                        .evictor(new Keeping(reading -> true, new Object()))
                        .apply(overElements()))
                .leaveCheckpoint(folder);
        Sums again = new Sums(keyed ->
                tens(keyed).evictor(new Keeping(reading -> true, new Object())).apply(overElements()));
        assertThat(finish(again)).containsExactly("a[0,10)=1");
    }

    @Test
    void aSettingThatLooksLikeAHashCodeStillCounts() {
        record Labelled(String label) implements KeepsAll {}
        new Sums(keyed -> tens(keyed).evictor(new Labelled("every@60000 Or@10")).apply(overElements()))
                .leaveCheckpoint(folder);
        assertRefused(
                keyed -> tens(keyed).evictor(new Labelled("every@30000 Or@10")).apply(overElements()), "every@30000");
        assertRefused(
                keyed -> tens(keyed).evictor(new Labelled("every@60000 Or@20")).apply(overElements()), "Or@20");
    }

    @Test
    void aStoredIdOutlivesTheClassAndTheWording() {
        record Budget(long limit) implements KeepsAll {
            @Override
            public StoredId getStoredId() {
                return StoredId.of("budget").with("limit", limit);
            }
        }
        record Allowance(long most) implements KeepsAll {
            @Override
            public StoredId getStoredId() {
                return StoredId.of("budget").with("limit", most);
            }
        }
        new Sums(keyed -> tens(keyed).evictor(new Budget(5)).apply(overElements())).leaveCheckpoint(folder);

        assertRefused(
                keyed -> tens(keyed).evictor(new Allowance(6)).apply(overElements()),
                "Budget[limit=5]",
                "Allowance[most=6]");
        assertThat(finish(
                        new Sums(keyed -> tens(keyed).evictor(new Allowance(5)).apply(overElements()))))
                .containsExactly("a[0,10)=1");
        assertThatThrownBy(() -> StoredId.of("budget").with("owner", new Object()))
                .hasMessageContaining("cannot hold a java.lang.Object");
    }

    @Test
    void calendarWindowsWithAnOffsetAreOthersInEachVersion() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("/fixtures/FLUSHED")) {
            Files.copy(in, folder.resolve("checkpoint-1"));
        }
        var days = CalendarWindows.of(CalendarWindows.Unit.DAY, ZoneOffset.UTC);
        Sums shifted = new Sums(keyed -> keyed.window(days.withOffset(ms(5))).aggregate(builtIn()));

        assertRefused(shifted, "its assigner is", "offset 5ms");
        new Sums(Fixture.FLUSHED.definition).leaveCheckpoint(folder);
        assertRefused(shifted, "its assigner is", "offset 5ms");
    }

    record Extra(int number) {}

    private static Sums holdingExtra() {
        return new Sums(keyed -> tens(keyed).aggregate(Aggregates.last(reading -> (Object) new Extra(7))));
    }

    @Test
    void aClassThatNothingDeclaresNeedsRegistering() {
        assertThatThrownBy(() -> holdingExtra().leaveCheckpoint(folder))
                .isInstanceOf(CheckpointException.class)
                .hasMessageContainingAll("DefinitionTest$Extra cannot be stored", "pipeline.registerType(Extra.class)");

        Sums registering = holdingExtra();
        registering.pipeline.registerType(Extra.class);
        registering.leaveCheckpoint(folder);
        assertRefused(holdingExtra(), "DefinitionTest$Extra", "neither declares nor registers");
        assertThat(finish(registering)).containsExactly("a[0,10)=Extra[number=7]");
    }

    @Test
    void stateOfAnotherTypeUnderTheSameNameIsReportedWhenItIsUsed() {
        remembering(Long.class, 5L).leaveCheckpoint(folder);
        Sums changed = remembering(String.class, "five");
        try (Job job = changed.start(folder)) {
            assertThatThrownBy(() -> changed.push(job, "a", 1, 1))
                    .hasMessageContainingAll("java.lang.Long", "java.lang.String", "new name");
        }
    }

    private static <V> Sums remembering(Class<V> type, V value) {
        return new Sums(keyed -> keyed.countWindow(1)
                .process(new ProcessWindowFunction<Reading, String, String, GlobalWindow>() {
                    @Override
                    public void process(String key, Context context, Iterable<Reading> readings, Collector<String> out)
                            throws Exception {
                        ValueState<V> state =
                                context.globalState().getState(new ValueStateDescriptor<>("memory", type));
                        out.collect(String.valueOf(state.value()));
                        state.update(value);
                    }
                }));
    }

    /** It emits a watermark at every third element. */
    private static final class EveryThird implements WatermarkGenerator<Long> {
        private int seen;

        @Override
        public void onEvent(Long event, long timestamp, WatermarkOutput output) {
            if (++seen % 3 == 0) {
                output.emitWatermark(new Watermark(timestamp));
            }
        }

        @Override
        public void onPeriodicEmit(WatermarkOutput output) {}

        @Override
        public void writeState(DataOutput out) throws IOException {
            out.writeInt(seen);
        }

        @Override
        public void readState(DataInput in) throws IOException {
            seen = in.readInt();
        }
    }

    @Test
    void aUsersGeneratorKeepsItsState() {
        Pipeline pipeline = Pipeline.create();
        Input<Long> input = pipeline.input(
                "numbers",
                WatermarkStrategy.<Long>forGenerator(context -> new EveryThird())
                        .withIdleness(ms(1)));
        List<Long> counts = new ArrayList<>();
        input.windowAll(TumblingEventTimeWindows.of(ms(10)))
                .aggregate(Aggregates.count())
                .forEach(counts::add);
        for (long time : new long[] {1, 2, 9}) {
            assertThat(counts).isEmpty();
            try (Job job = pipeline.start(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(folder)))) {
                job.push(input, time, time);
                job.checkpoint(Map.of());
            }
        }
        assertThat(counts).containsExactly(3L);
    }
}
