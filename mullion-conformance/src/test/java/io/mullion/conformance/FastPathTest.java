package io.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Job;
import io.mullion.WindowPlan;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each fast path must give what the general algorithm gives: results, their order and timing, and all counts. */
class FastPathTest {
    @ParameterizedTest
    @EnumSource
    void shortScenarios(FastPath path) {
        compare(path, false, Seeds.upTo(250), Platform.HEAP, Platform.REREADING);
    }

    /** Fewer, because each opens a database. */
    @ParameterizedTest
    @EnumSource
    void shortScenariosOnDisk(FastPath path) {
        compare(path, false, Seeds.upTo(10), Platform.ROCKSDB);
    }

    @ParameterizedTest
    @EnumSource
    void crowdedKeys(FastPath path) {
        compare(path, true, Seeds.upTo(20), Platform.HEAP);
    }

    /** Few, because each element here costs a rereading of thousands of windows. */
    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void crowdedKeysReread(FastPath path) {
        compare(path, true, Seeds.upTo(2), Platform.REREADING);
    }

    /** The other comparisons leave the order between keys free. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "EARLY_.*")
    void earlyFiringsKeepTheOrderBetweenKeys(FastPath path) {
        for (long seed : Seeds.upTo(100)) {
            Scenario scenario = path.scenario(seed, false);
            assertThat(Platform.HEAP
                            .play(scenario, path.variant(scenario), job -> {})
                            .steps())
                    .as(scenario.id())
                    .isEqualTo(playGeneral(scenario).steps());
        }
    }

    private static void compare(FastPath path, boolean crowded, long[] seeds, Platform... platforms) {
        var differential =
                new DifferentialCheck(FastPathTest::playGeneral, scenario -> check(path, scenario, platforms));
        long results = 0;
        for (long seed : seeds) {
            Scenario answered = differential.assertAgreement(path.scenario(seed, crowded));
            assertNothingIsLeft(answered);
            results += answered.resultCount();
        }
        assertThat(results).as("results compared").isGreaterThan(10L * (seeds.length - 1));
    }

    private static Scenario playGeneral(Scenario scenario) {
        try {
            return Platform.HEAP.play(
                    scenario, Variant.GENERAL, job -> assertPlan(job, "general", "per-window", scenario));
        } catch (Player.Crash crash) {
            throw new AssertionError("The general algorithm failed on " + ScenarioFormat.toLine(scenario), crash);
        }
    }

    private static Optional<String> check(FastPath path, Scenario scenario, Platform... platforms) {
        return List.of(platforms).stream()
                .flatMap(platform -> platform
                        .check(
                                scenario,
                                path.variant(scenario),
                                job -> assertPlan(job, path.algorithm, path.layout, scenario))
                        .stream())
                .findFirst();
    }

    private static void assertPlan(Job job, String algorithm, String layout, Scenario scenario) {
        WindowPlan plan = job.plans().get(0);
        assertThat(List.of(plan.algorithm(), plan.layout()))
                .as("%s: %s", scenario.id(), plan)
                .containsExactly(algorithm, layout);
    }

    /** The timeline has passed the end of every window, in both kinds of time, by the step before it finishes. Those with quiet keys stop short. */
    private static void assertNothingIsLeft(Scenario answered) {
        List<Step> steps = answered.steps();
        assertThat(steps.get(steps.size() - 1).op()).as(answered.id()).isEqualTo(Step.Op.FINISH);
        if (!(answered.assigner() instanceof AssignerSpec.Global)
                && answered.quietKeys() == null
                && !answered.function().counts(FunctionSpec.Counter.GLOBAL)) {
            assertThat(steps.get(steps.size() - 2).stats().liveKeys())
                    .as(() -> "keys left by " + ScenarioFormat.toLine(answered))
                    .isZero();
        }
    }
}
