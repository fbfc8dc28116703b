package io.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Mullion's operator in Flink's harness. Opening RocksDB is slow, so that back end gets a share of the scenarios. */
@Tag("on-flink")
class OnFlinkTest {
    private static Optional<String> check(Scenario scenario, boolean withRocksDb) {
        return withRocksDb ? OnFlinkPlayer.check(scenario) : OnFlinkPlayer.check(scenario, OnFlinkPlayer.Backend.HEAP);
    }

    @Test
    void theRecordedCases() throws IOException {
        List<Scenario> cases = SharedCases.read();
        assertThat(cases).isNotEmpty();
        for (int i = 0; i < cases.size(); i++) {
            assertThat(check(cases.get(i), i % 10 == 0)).as(cases.get(i).id()).isEmpty();
        }
    }

    @Test
    void randomScenariosGiveFlinksOwnAnswers() {
        compareWithFlink(AnyScenario::of, Seeds.upTo(150));
    }

    @ParameterizedTest
    @EnumSource
    void rareScenariosGiveFlinksOwnAnswers(RareScenario kind) {
        compareWithFlink(kind::scenario, Seeds.upTo(15));
    }

    private static void compareWithFlink(LongFunction<Scenario> scenarios, long[] seeds) {
        long results = 0;
        for (long seed : seeds) {
            var differential = new DifferentialCheck(
                    FlinkPlayer::playDefinedSteps, scenario -> check(scenario, Seeds.isOneIn(15, seed)));
            results += differential
                    .assertAgreement(scenarios.apply(seed).withRestores(30, seed))
                    .resultCount();
        }
        assertThat(results).as("results compared").isPositive();
    }

    @ParameterizedTest
    @EnumSource
    void fastPathsGiveTheAnswersOfTheGeneralAlgorithm(FastPath path) {
        long results = 0;
        for (long seed : Seeds.upTo(10)) {
            Scenario questions = path.scenario(seed, false);
            if (expiresGlobalState(questions)) {
                continue;
            }
            var differential = new DifferentialCheck(
                    OnFlinkTest::playGeneral, scenario -> check(scenario, Seeds.isOneIn(10, seed)));
            results += differential
                    .assertAgreement(questions.withRestores(30, seed))
                    .resultCount();
        }
        assertThat(results).as("results compared").isPositive();
    }

    @ParameterizedTest
    @EnumSource
    void windowsBeyondFlinksGiveTheAnswersOfTheirModels(Extension extension) {
        long results = 0;
        for (long seed : Seeds.upTo(12)) {
            var differential = new DifferentialCheck(
                    scenario -> plain(extension.answer(scenario)),
                    scenario -> check(scenario, Seeds.isOneIn(12, seed)));
            results += differential
                    .assertAgreement(extension.scenario(seed).withRestores(30, seed))
                    .resultCount();
        }
        assertThat(results).as("results compared").isPositive();
    }

    /** The global state of Flink's process function is Flink's own, so an expiry leaves it, on any algorithm. */
    private static boolean expiresGlobalState(Scenario scenario) {
        QuietKeys quiet = scenario.quietKeys();
        return quiet != null && quiet.expiry() > 0 && scenario.function().counts(FunctionSpec.Counter.GLOBAL);
    }

    private static Scenario playGeneral(Scenario scenario) {
        return plain(Platform.REREADING.play(scenario, Variant.GENERAL, job -> {}));
    }

    /** Flink's streams carry neither timings nor counts. */
    private static Scenario plain(Scenario answered) {
        return answered.withSteps(answered.steps().stream()
                .map(step -> step.error() != null
                        ? step
                        : step.answered(
                                step.out().stream()
                                        .map(result -> new FiringResult(
                                                result.key(),
                                                result.window(),
                                                result.ts(),
                                                result.result(),
                                                null,
                                                null))
                                        .toList(),
                                step.late(),
                                null))
                .toList());
    }
}
