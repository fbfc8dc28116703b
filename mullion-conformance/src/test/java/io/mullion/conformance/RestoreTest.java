package io.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.JobOptions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Restores must change nothing at all: not the order of results across keys, and no count. */
class RestoreTest {
    @ParameterizedTest
    @EnumSource
    void fastPaths(FastPath path) {
        long results = 0;
        for (long seed : Seeds.upTo(12)) {
            Scenario scenario = path.scenario(seed, false);
            results += compare(scenario, path.variant(scenario), seed % 4 == 0 ? 1 : 8, seed);
        }
        assertThat(results).as("results compared").isPositive();
    }

    @ParameterizedTest
    @EnumSource
    void crowdedKeys(FastPath path) {
        for (long seed : Seeds.upTo(1)) {
            Scenario scenario = path.scenario(seed, true);
            compare(scenario, path.variant(scenario), scenario.steps().size() / 4, seed);
        }
    }

    /** Only the first job is told to use the general algorithm, as a release that had no faster one would. */
    @ParameterizedTest
    @EnumSource
    void aCheckpointOfTheGeneralAlgorithmGoesOnWithIt(FastPath path) {
        HostChoice upgrading = (restores, folder) ->
                restores == 0 ? JobOptions.defaults().withGeneralAlgorithm() : JobOptions.defaults();
        long results = 0;
        for (long seed : Seeds.upTo(3)) {
            Scenario scenario = path.scenario(seed, false).withRestores(20, seed);
            Variant planned = path.variant(scenario);
            Scenario upgraded = Player.play(scenario, planned, upgrading, job -> {});
            Scenario general = Platform.HEAP.play(scenario, new Variant(true, planned.combinable(), false), job -> {});
            assertThat(upgraded.steps()).as(scenario.id()).isEqualTo(general.steps());
            results += general.resultCount();
        }
        assertThat(results).as("results compared").isPositive();
    }

    @Test
    void anyDefinition() {
        long results = 0;
        for (long seed : Seeds.upTo(150)) {
            results += compare(
                    FlinkPlayer.playDefinedSteps(AnyScenario.of(seed)), Variant.GENERAL, seed % 10 == 0 ? 1 : 8, seed);
        }
        assertThat(results).as("results compared").isPositive();
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void fastPathsOnDisk(FastPath path) {
        long results = 0;
        for (OnDisk hosts : OnDisk.values()) {
            for (long seed : Seeds.upTo(1)) {
                Scenario scenario = path.scenario(hosts.own(seed), false);
                results += compare(scenario, path.variant(scenario), 12, seed, hosts);
            }
        }
        assertThat(results).as("results compared").isPositive();
    }

    @ParameterizedTest
    @EnumSource
    @Tag("slow")
    void anyDefinitionOnDisk(OnDisk hosts) {
        long results = 0;
        for (long seed : Seeds.upTo(15)) {
            Scenario scenario = FlinkPlayer.playDefinedSteps(AnyScenario.of(hosts.own(seed)));
            results += compare(scenario, Variant.GENERAL, seed % 15 == 0 ? 1 : 12, seed, hosts);
        }
        assertThat(results).as("results compared").isPositive();
    }

    private static long compare(Scenario scenario, Variant variant, int oneIn, long seed) {
        return compare(scenario, variant, oneIn, seed, Platform.HEAP);
    }

    /** Restores after one step in so many. */
    private static long compare(Scenario scenario, Variant variant, int oneIn, long seed, HostChoice hosts) {
        Scenario unbroken = Platform.HEAP.play(scenario, variant, job -> {});
        List<Step> answers = new ArrayList<>(Player.play(scenario.withRestores(oneIn, seed), variant, hosts, job -> {})
                .steps());
        answers.removeIf(step -> step.op() == Step.Op.RESTORE
                && step.out().isEmpty()
                && step.late().isEmpty());
        assertThat(answers).as("%s on %s, seed %d", scenario.id(), hosts, seed).isEqualTo(unbroken.steps());
        return unbroken.resultCount();
    }
}
