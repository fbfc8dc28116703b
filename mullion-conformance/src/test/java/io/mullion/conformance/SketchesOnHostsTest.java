package io.mullion.conformance;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Input;
import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.functions.AggregateFunction;
import io.mullion.sketches.DistinctCount;
import io.mullion.sketches.Quantiles;
import io.mullion.sketches.Sketches;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sketches' own tests hold one pass against the truth. Here windows are held against one pass. */
class SketchesOnHostsTest {
    record Visit(String key, long user, double millis) {}

    /** A user's own accumulator, with a sketch in each field. */
    record Both(DistinctCount users, Quantiles millis) {}

    static final class Composed implements AggregateFunction<Visit, Both, List<Object>> {
        @Override
        public Both createAccumulator() {
            return new Both(new DistinctCount(), new Quantiles());
        }

        @Override
        public Both add(Visit visit, Both both) {
            both.users.add(visit.user);
            both.millis.add(visit.millis);
            return both;
        }

        @Override
        public List<Object> getResult(Both both) {
            return List.of(both.users.result(), both.millis.result(0.5), both.millis.result(0.99));
        }

        @Override
        public Both merge(Both a, Both b) {
            throw new UnsupportedOperationException();
        }
    }

    @TempDir
    Path folder;

    private final Map<String, Object> results = new HashMap<>();
    private Pipeline pipeline;
    private Input<Visit> visits;

    private void define(AggregateFunction<Visit, ?, ?> function) {
        pipeline = Pipeline.create();
        visits = pipeline.input("visits");
        visits.keyBy(Visit::key)
                .window(SlidingEventTimeWindows.of(ofMillis(30), ofMillis(10)))
                .allowedLateness(ofMillis(3))
                .aggregate(function)
                .forEachFiring(f -> results.put(f.key() + f.window().getEnd(), f.value()));
    }

    @Test
    void slidingWindowsGiveTheAnswersOfOnePassWithNoRegistration() {
        Composed onePass = new Composed();
        for (long seed : Seeds.upTo(8)) {
            results.clear();
            define(
                    seed % 4 == 2
                            ? onePass
                            : Aggregates.all(
                                    Sketches.distinctLong(Visit::user),
                                    Sketches.median(Visit::millis),
                                    Sketches.quantile(0.99, Visit::millis)));
            Dice dice = new Dice(seed);
            Map<String, Both> model = new HashMap<>();
            try (var run = new RandomlyRestartedJob(pipeline, folder, seed)) {
                for (int i = 0; i < 6000; i++) {
                    long watermark = i / 150;
                    long time = watermark + dice.between(-3, 20);
                    Visit visit = new Visit(dice.percent(95) ? "big" : "small", dice.below(4000), dice.below(9999));
                    run.job(2000).advanceWatermark(visits, watermark);
                    run.job().push(visits, visit, time);
                    for (long end = Math.floorDiv(time, 10) * 10 + 10; end <= time + 30; end += 10) {
                        if (end + 2 > watermark) {
                            onePass.add(
                                    visit, model.computeIfAbsent(visit.key + end, k -> onePass.createAccumulator()));
                        }
                    }
                }
                run.job().finish();
            }
            Map<String, Object> expected = new HashMap<>();
            model.forEach((window, both) -> expected.put(window, onePass.getResult(both)));
            assertThat(results).as("seed %d", seed).isEqualTo(expected);
            assertThat(model.values()).anyMatch(both -> both.users.result() > 1000);
        }
    }

    @Test
    void exactFunctionsGiveTheTruthWithNoRegistration() {
        for (long seed : Seeds.upTo(4)) {
            results.clear();
            define(Aggregates.all(
                    Sketches.exactDistinctLong(Visit::user),
                    Sketches.exactDistinct(visit -> "u" + visit.user),
                    Sketches.exactMedian(Visit::millis)));
            Dice dice = new Dice(seed);
            Map<String, List<Long>> model = new HashMap<>();
            try (var run = new RandomlyRestartedJob(pipeline, folder, seed)) {
                for (int i = 0; i < 3000; i++) {
                    long time = dice.below(40);
                    long user = dice.below(4000);
                    run.job(1000).push(visits, new Visit("a", user, (double) user), time);
                    for (long end = time / 10 * 10 + 10; end <= time + 30; end += 10) {
                        model.computeIfAbsent("a" + end, k -> new ArrayList<>()).add(user);
                    }
                }
                run.job().finish();
            }
            Map<String, Object> expected = new HashMap<>();
            model.forEach((window, users) -> {
                users.sort(null);
                long different = users.stream().distinct().count();
                double median = (users.get((users.size() - 1) / 2) + users.get(users.size() / 2)) / 2.0;
                expected.put(window, List.of(different, different, median));
            });
            assertThat(results).as("seed %d", seed).isEqualTo(expected);
        }
    }

    @Test
    void aSketchIsNotRestoredAsAnExactFunction() {
        define(Sketches.median(Visit::millis));
        try (var run = new RandomlyRestartedJob(pipeline, folder, 1)) {
            run.job().push(visits, new Visit("a", 1, 1), 0);
            run.job(1);
        }
        define(Sketches.exactMedian(Visit::millis));
        assertThatThrownBy(() -> new RandomlyRestartedJob(pipeline, folder, 1)).hasMessageContaining("exactQuantiles");
    }

    @Test
    void aCheckpointKnowsWhichSketchItHolds() {
        define(Sketches.distinct(Visit::key));
        try (var run = new RandomlyRestartedJob(pipeline, folder, 1)) {
            run.job().push(visits, new Visit("a", 1, 1), 0);
            run.job(1);
        }
        define(Sketches.median(Visit::millis));
        assertThatThrownBy(() -> new RandomlyRestartedJob(pipeline, folder, 1))
                .hasMessageContainingAll("distinct()", "quantiles()");
    }
}
