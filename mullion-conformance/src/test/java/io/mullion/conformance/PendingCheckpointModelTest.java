package io.mullion.conformance;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.DataStream;
import io.mullion.Input;
import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.JobOptions;
import io.mullion.PendingCheckpoint;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TrailingWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.rocksdb.RocksDbBackend;
import io.mullion.time.TimestampAssigner;
import io.mullion.time.WatermarkStrategy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A checkpoint that is written while the job goes on changes none of its answers, and a job that starts from it gives
 * the answers of an unbroken one from where it began, in their order across keys and with the same counts.
 */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PendingCheckpointModelTest {
    @TempDir
    Path folder;

    private int runs;

    @ParameterizedTest
    @EnumSource
    void fastPaths(FastPath path) {
        long results = 0;
        for (long seed : Seeds.upTo(6)) {
            Scenario scenario = path.scenario(seed, false);
            results += compare(scenario, path.variant(scenario), seed);
        }
        assertThat(results).as("results compared").isPositive();
    }

    @ParameterizedTest
    @EnumSource
    void extensions(Extension extension) {
        long results = 0;
        for (long seed : Seeds.upTo(4)) {
            results += compare(extension.scenario(seed), new Variant(false, false, false), seed);
        }
        assertThat(results).as("results compared").isPositive();
    }

    @Test
    void anyDefinition() {
        long results = 0;
        for (long seed : Seeds.upTo(30)) {
            Scenario scenario = FlinkPlayer.playDefinedSteps(AnyScenario.of(seed));
            boolean cannotMerge =
                    scenario.assigner().merges() && scenario.function().aggregate() == FunctionSpec.Aggregate.HASH;
            results += scenario.steps().isEmpty() || cannotMerge ? 0 : compare(scenario, Variant.GENERAL, seed);
        }
        assertThat(results).as("results compared").isPositive();
    }

    @Test
    void trailingWindows() {
        for (long seed : Seeds.upTo(12)) {
            TrailingWindows windows = List.of(
                            TrailingWindows.of(ofMillis(5), ofMillis(12)),
                            TrailingWindows.of(ofMillis(9)).immediate(ofMillis(4)),
                            TrailingWindows.ofElements(3).withExpiry(ofMillis(20)))
                    .get((int) (seed % 3));
            Run run = new Run(timeline(seed), seed, 40);
            run.input
                    .keyBy(Element::key)
                    .trailing(windows)
                    .aggregate(Aggregates.sumLong(Element::value))
                    .forEach(result -> run.answer.add(result.element().key() + " " + result.values()));
            assertThat(run.compare(JobOptions.defaults())).isPositive();
        }
    }

    /** These take the elements of a batch in a tight loop, which tells the host of no change. */
    @Test
    void builtInAggregates() {
        for (long seed : Seeds.upTo(8)) {
            Run run = new Run(timeline(seed), seed, 100);
            run.input
                    .keyBy(Element::key)
                    .window(
                            seed % 2 == 0
                                    ? TumblingEventTimeWindows.of(ofMillis(30))
                                    : SlidingEventTimeWindows.of(ofMillis(60), ofMillis(20)))
                    .aggregate(Aggregates.sumLong(Element::value))
                    .forEachFiring(firing -> run.answer.add(firing.toString()));
            assertThat(run.compare(JobOptions.defaults())).isPositive();
        }
    }

    /** Later windows then write many chunks before their turn, and the tables grow and shrink. */
    @Test
    void manyKeysInWindowsThatFeedEachOther() {
        for (long seed : Seeds.upTo(2)) {
            Run run = new Run(timeline(seed), seed, 3000);
            DataStream<Element> stream = run.input;
            for (long size : new long[] {4, 12, 24}) {
                stream = stream.keyBy(Element::key)
                        .window(TumblingEventTimeWindows.of(ofMillis(size)))
                        .reduce((a, b) -> new Element(a.key(), a.value() + b.value()));
                stream.forEach(sum -> run.answer.add(size + " " + sum.key() + "=" + sum.value()));
            }
            assertThat(run.compare(JobOptions.defaults())).isPositive();
        }
    }

    private static List<Step> timeline(long seed) {
        return new RandomSteps(new Dice(seed), 6).leaps(false, false).drifting(80);
    }

    /** The definition stands twice, so both windows hold the same elements, which some functions change. */
    private long compare(Scenario scenario, Variant variant, long seed) {
        Run run = new Run(scenario.steps(), seed, 24);
        for (String name : List.of("first", "second")) {
            ScenarioPipeline.on(run.input, scenario, variant)
                    .forEachFiring(firing -> run.answer.add(
                            name + " " + firing.key() + " " + firing.window() + " " + ResultTexts.of(firing.value())));
        }
        JobOptions options = variant.general() ? JobOptions.defaults().withGeneralAlgorithm() : JobOptions.defaults();
        if (seed % 6 == 3) {
            options = options.withMaxBufferedElements(Integer.MAX_VALUE);
        } else if (seed == 5) {
            options = options.withStateBackend(RocksDbBackend.at(folder.resolve("state"), 20_000));
        }
        return run.compare(options);
    }

    /** Plays steps in which each element stands for those of many keys. */
    private final class Run {
        final Pipeline pipeline = Pipeline.create();
        final List<String> answer = new ArrayList<>();
        private long timestamp;
        final Input<Element> input = pipeline.input(
                "elements",
                WatermarkStrategy.<Element>noWatermarks().withTimestampAssigner((element, none) -> timestamp));

        private final List<Step> steps;
        private final long seed;
        private final int keys;

        Run(List<Step> steps, long seed, int keys) {
            this.steps = steps.stream()
                    .filter(step -> step.op() != Step.Op.RESTORE && step.op() != Step.Op.FINISH)
                    .collect(Collectors.toCollection(ArrayList::new));
            this.steps.add(Step.watermark(Long.MAX_VALUE));
            this.seed = seed;
            this.keys = keys;
        }

        long compare(JobOptions options) {
            List<List<String>> unbroken = new ArrayList<>();
            try (Job job = pipeline.start(options)) {
                while (unbroken.size() < steps.size()) {
                    unbroken.add(play(job, unbroken.size()));
                }
            } catch (JobFailedException expected) {
                // Some scenarios end in an error. The steps before it are compared.
            }
            JobOptions stored = options.withCheckpoints(CheckpointFolder.at(folder.resolve("run-" + runs++)));
            Dice dice = new Dice(~seed);
            int from = 0;
            for (int life = 3; life >= 0; life--) {
                int begin = life == 0 ? unbroken.size() : (int) dice.between(from, (from + 2L * unbroken.size()) / 3);
                int end = Math.min(unbroken.size(), begin + dice.oneOf(2, 10, 30, unbroken.size()));
                try (Job job = pipeline.start(stored)) {
                    expect(job, from, begin, unbroken, () -> {});
                    PendingCheckpoint pending = job.beginCheckpoint(Map.of(), Runnable::run);
                    int pace = dice.oneOf(0, 3, keys / 2);
                    expect(job, begin, end, unbroken, () -> {
                        for (int left = dice.below(pace + 1); left > 0; left--) {
                            pending.advance(Duration.ZERO);
                        }
                    });
                    pending.finish();
                }
                from = begin;
            }
            return unbroken.stream().mapToLong(each -> each.size() - 1).sum();
        }

        private void expect(Job job, int from, int to, List<List<String>> unbroken, Runnable between) {
            for (int step = from; step < to; step++) {
                between.run();
                assertThat(play(job, step))
                        .as("seed %d, step %d of %d to %d", seed, step, from, to)
                        .isEqualTo(unbroken.get(step));
            }
        }

        private List<String> play(Job job, int index) {
            answer.clear();
            Step step = steps.get(index);
            switch (step.op()) {
                case WATERMARK -> job.advanceWatermark(input, step.target());
                case CLOCK -> job.advanceClock(step.target());
                default -> push(job, step, new Dice(seed * 100_000 + index));
            }
            answer.add(job.stats().toString());
            return List.copyOf(answer);
        }

        private void push(Job job, Step step, Dice dice) {
            timestamp = Objects.requireNonNullElse(step.ts(), TimestampAssigner.NO_TIMESTAMP);
            List<Element> elements = new ArrayList<>();
            for (int left = 1 + dice.below(keys); left > 0; left--) {
                elements.add(new Element(
                        step.key() + dice.below(keys), step.newElement().value()));
            }
            if (dice.flip()) {
                job.pushAll(input, elements);
            } else {
                elements.forEach(element -> job.push(input, element));
            }
        }
    }
}
