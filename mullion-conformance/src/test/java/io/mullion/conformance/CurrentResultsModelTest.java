package io.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Input;
import io.mullion.OpenWindow;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.windows.Window;
import io.mullion.windows.WindowListener;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Results so far are those of brute force, and a job that is asked for them does all that one which is not asked does. */
class CurrentResultsModelTest {
    private long compared;

    /** One job of a scenario, with all that it has done. */
    private static final class Run implements AutoCloseable {
        final Pipeline pipeline = Pipeline.create();
        final Input<Element> input = pipeline.input("elements");
        final WindowResults<?, String, ?> windows;
        final List<String> done = new ArrayList<>();
        final RestartableJob restartable;

        Run(Scenario scenario, Variant variant, Platform platform, @Nullable WindowListener listener, boolean traced) {
            windows = ScenarioPipeline.on(input, scenario, variant);
            windows.forEachFiring(firing ->
                    done.add(firing.key() + firing.window() + ResultTexts.of(firing.value()) + firing.timing()));
            windows.getSideOutput(ScenarioPipeline.LATE).forEach(late -> done.add("late " + late.value()));
            if (listener != null || traced) {
                windows.listen(listener != null ? listener : tracer());
            }
            restartable = new RestartableJob(pipeline, platform, variant, scenario.steps());
        }

        private WindowListener tracer() {
            return (WindowListener) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {WindowListener.class}, (self, method, arguments) -> {
                        done.add(method.getName());
                        return true;
                    });
        }

        List<String> takeDone() {
            List<String> all = Stream.concat(
                            done.stream(), Stream.of(restartable.job().stats().toString()))
                    .toList();
            done.clear();
            return all;
        }

        @Override
        public void close() {
            restartable.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void fastPaths(FastPath path) throws Exception {
        for (long seed : Seeds.upTo(40)) {
            Scenario scenario = path.scenario(seed, false);
            onEachHost(scenario, path.variant(scenario), seed);
        }
        assertThat(compared).isPositive();
    }

    @ParameterizedTest
    @EnumSource
    void crowdedKeys(FastPath path) throws Exception {
        for (long seed : Seeds.upTo(1)) {
            Scenario scenario = path.scenario(seed, true);
            compare(scenario, path.variant(scenario), Platform.HEAP, seed, 200);
        }
        assertThat(compared).isPositive();
    }

    @ParameterizedTest
    @EnumSource
    void extensions(Extension extension) throws Exception {
        for (long seed : Seeds.upTo(40)) {
            Scenario scenario = extension.scenario(seed);
            onEachHost(scenario, anyVariant(scenario, seed), seed);
        }
        assertThat(compared).isPositive();
    }

    @Test
    void anyDefinition() throws Exception {
        for (long seed : Seeds.upTo(300)) {
            Scenario scenario = AnyScenario.of(seed);
            boolean lacksWindowState =
                    scenario.assigner().merges() && scenario.function().counts(FunctionSpec.Counter.WINDOW);
            Scenario played = FlinkPlayer.playDefinedSteps(scenario);
            if (played.refused() == null && !lacksWindowState) {
                List<Step> steps = played.steps().stream()
                        .filter(step -> step.error() == null)
                        .toList();
                onEachHost(scenario.withSteps(steps), anyVariant(scenario, seed), seed);
            }
        }
        assertThat(compared).isPositive();
    }

    private static Variant anyVariant(Scenario scenario, long seed) {
        List<Variant> variants = Variant.allFor(scenario);
        return variants.get(new Dice(seed).below(variants.size()));
    }

    private void onEachHost(Scenario scenario, Variant variant, long seed) throws Exception {
        compare(
                Seeds.isOneIn(10, seed + 1) ? scenario.withRestores(30, seed) : scenario,
                variant,
                Platform.HEAP,
                seed,
                1);
        if (Seeds.isOneIn(2, seed)) {
            compare(scenario, variant, Platform.REREADING, seed, 1);
        }
        if (Seeds.isOneIn(20, seed)) {
            compare(scenario.withRestores(100, seed), variant, Platform.ROCKSDB, seed, 1);
        }
    }

    /** Looks at each key after one step in so many. */
    private void compare(Scenario scenario, Variant variant, Platform platform, long seed, int oneIn) throws Exception {
        var model = new CurrentResultsModel(scenario);
        List<String> keys = scenario.steps().stream()
                .map(Step::key)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        Dice dice = new Dice(~seed);
        boolean traced = dice.percent(20);
        try (Run twin = new Run(scenario.withSteps(List.of()), Variant.GENERAL, Platform.HEAP, model, false);
                Run asked = new Run(scenario, variant, platform, null, traced);
                Run unasked = new Run(scenario.withSteps(List.of()), variant, Platform.HEAP, null, traced)) {
            int number = 0;
            for (Step step : scenario.steps()) {
                String where = scenario.id() + " on " + platform + ", " + variant + ", step " + ++number;
                model.clock = step.op() == Step.Op.CLOCK ? Math.max(model.clock, step.target()) : model.clock;
                List.of(twin, asked, unasked).forEach(run -> run.restartable.perform(step, run.input));
                for (String key : step.op() == Step.Op.FINISH || number % oneIn != 0 ? List.<String>of() : keys) {
                    int limit = dice.percent(80) ? Integer.MAX_VALUE : dice.below(4);
                    List<String> results = asked.restartable.job().currentResults(asked.windows, key, limit).stream()
                            .map(result ->
                                    result.window() + " " + ResultTexts.of(result.value()) + " " + result.timing())
                            .toList();
                    assertThat(modelled(results, scenario))
                            .as("%s, key %s", where, key)
                            .isEqualTo(modelled(model.results(key, filled(scenario, twin, key), limit), scenario));
                    compared += results.size();
                }
                assertThat(asked.takeDone()).as(where).isEqualTo(unasked.takeDone());
            }
        }
    }

    /** No listener is told when a key expires, so the model cannot know when its global counter starts again. */
    private static List<String> modelled(List<String> results, Scenario scenario) {
        QuietKeys quiet = scenario.quietKeys();
        return quiet == null || quiet.expiry() == 0
                ? results
                : results.stream()
                        .map(result -> result.replaceAll(" g=\\d+", ""))
                        .toList();
    }

    private static List<Window> filled(Scenario scenario, Run twin, String key) {
        QuietKeys quiet = scenario.quietKeys();
        if (quiet == null || !quiet.fill()) {
            return List.of();
        }
        return twin.restartable.job().openWindows(key).stream()
                .filter(open -> open.waitsFor().startsWith("is empty so far"))
                .map(OpenWindow::window)
                .toList();
    }
}
