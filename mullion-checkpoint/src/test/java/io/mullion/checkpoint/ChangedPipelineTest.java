package io.mullion.checkpoint;

import static io.mullion.checkpoint.Sums.ms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.DataStream;
import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.Pipeline;
import io.mullion.RestoreReport;
import io.mullion.WindowResults;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.assigners.WindowAssigner;
import io.mullion.codec.StoredType;
import io.mullion.triggers.CompositeTrigger;
import io.mullion.triggers.CountTrigger;
import io.mullion.triggers.Trigger;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Window;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes to joins, rankings, names and users' own windows, where state could go to the wrong place. */
class ChangedPipelineTest {
    @TempDir
    Path folder;

    private final List<Object> results = new ArrayList<>();

    private interface Version {
        void define(Pipeline pipeline, Input<Long> a, Input<Long> b);
    }

    /** Gives the first input the numbers, and takes a checkpoint. */
    private RestoreReport run(Version version, JobOptions options, long... numbers) {
        Pipeline pipeline = Pipeline.create();
        Input<Long> a = pipeline.input("a");
        version.define(pipeline, a, pipeline.input("b"));
        try (Job job = pipeline.start(options.withCheckpoints(CheckpointFolder.at(folder)))) {
            LongStream.of(numbers).forEach(number -> job.push(a, number, 1));
            if (numbers.length > 0) {
                job.checkpoint(Map.of());
            }
            job.finish();
            return job.restoreReport();
        }
    }

    private RestoreReport run(Version version, long... numbers) {
        results.clear();
        return run(version, JobOptions.defaults(), numbers);
    }

    private static WindowResults<Long, Long, TimeWindow> sum(DataStream<Long> numbers) {
        return numbers.keyBy(number -> number % 2)
                .window(TumblingEventTimeWindows.of(ms(10)))
                .aggregate(Aggregates.sumLong(number -> number));
    }

    private static void join(Input<Long> first, Input<Long> second) {
        first.coGroup(second)
                .where(number -> 0)
                .equalTo(number -> 0)
                .window(TumblingEventTimeWindows.of(ms(10)))
                .<String>apply((ones, twos, out) -> {})
                .name("pairs");
    }

    @Test
    void theSidesOfAJoinCannotBeSwapped() {
        run((pipeline, a, b) -> join(a, b), 1);

        assertThat(run((pipeline, a, b) -> join(a, b)).restoredWindows()).containsExactly("pairs");
        assertThatThrownBy(() -> run((pipeline, a, b) -> join(b, a))).hasMessageContaining("came from \"a\" and \"b\"");
    }

    @Test
    void aWindowThatGainsAUidLeavesItsStateToNoOther() {
        run((pipeline, a, b) -> sum(a).name("revenue"), 1);

        assertThatThrownBy(() -> run((pipeline, a, b) -> {
                    sum(a).name("visits");
                    sum(a).name("revenue").uid("revenue");
                }))
                .hasMessageContaining("its uid is not set");
    }

    @Test
    void anUnnamedWindowThatGainsAUidAndATwinIsATie() {
        run((pipeline, a, b) -> sum(a), 1);

        assertThatThrownBy(() -> run((pipeline, a, b) -> {
                    sum(a);
                    sum(a).uid("revenue");
                }))
                .hasMessageContaining("unclear");
    }

    @Test
    void aRenamingIsReportedAndAReplacementCanBeSaid() {
        run((pipeline, a, b) -> sum(a).name("us"), 1);
        Version second = (pipeline, a, b) -> sum(a).name("asia");

        assertThat(run(second)).hasToString("Started from a checkpoint. Restored: asia (was us).");
        assertThat(run(second, JobOptions.defaults().withDiscardableState("us")))
                .hasToString("Started from a checkpoint. Started empty: asia. Discarded: us.");
    }

    @Test
    void twoRankingsOfOneWindowOutliveAnotherChange() {
        Version first = (pipeline, a, b) -> {
            var sums = sum(a).uid("sums");
            sums.top(1, Comparator.naturalOrder()).forEach(firing -> results.add("most " + firing.value()));
            sums.top(1, Comparator.reverseOrder()).forEach(firing -> results.add("least " + firing.value()));
        };
        run(first, 1, 2, 4);

        run((pipeline, a, b) -> {
            sum(b);
            first.define(pipeline, a, b);
        });
        assertThat(results).containsExactly("most 6", "least 1");
    }

    static final class Tiered extends Window {
        final long tier;

        Tiered(long tier) {
            this.tier = tier;
        }

        @Override
        public long maxTimestamp() {
            return 9;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Tiered tiered && tiered.tier == tier;
        }

        @Override
        public int hashCode() {
            return (int) tier;
        }
    }

    static final class Untiered extends Window {
        @Override
        public long maxTimestamp() {
            return 9;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Untiered;
        }

        @Override
        public int hashCode() {
            return 0;
        }
    }

    private static <W extends Window> void own(Input<Long> numbers, Class<W> type, LongFunction<W> windowOf) {
        numbers.windowAll(new WindowAssigner<Long, W>() {
                    @Override
                    public Collection<W> assignWindows(Long number, long timestamp, WindowAssignerContext context) {
                        return List.of(windowOf.apply(number));
                    }

                    @Override
                    public Trigger<Long, W> getDefaultTrigger() {
                        return CompositeTrigger.anyOf(CountTrigger.of(100), CountTrigger.of(200));
                    }

                    @Override
                    public boolean isEventTime() {
                        return true;
                    }

                    @Override
                    public StoredType<W> getWindowType() {
                        return StoredType.of(type);
                    }
                })
                .aggregate(Aggregates.count());
    }

    @Test
    void windowsThatBecomeEqualAreRefused() {
        run((pipeline, a, b) -> own(a, Tiered.class, Tiered::new), 1, 2);

        assertThatThrownBy(() -> run((pipeline, a, b) -> {
                    pipeline.registerFormerName(Untiered.class, Tiered.class.getName());
                    own(a, Untiered.class, number -> new Untiered());
                }))
                .hasMessageContainingAll("two stored windows of one key now equal", "withDiscardableState");
    }
}
