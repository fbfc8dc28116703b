package io.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AgainstFlinkTest {
    @Test
    void randomScenariosGiveFlinksAnswersOnEveryPlatform() {
        compare(AnyScenario::of, Seeds.upTo(1000));
    }

    /** Only the recorded cases have such scenarios too, and a clone lacks those. */
    @ParameterizedTest
    @EnumSource
    void rareScenariosGiveFlinksAnswersOnEveryPlatform(RareScenario kind) {
        compare(kind::scenario, Seeds.upTo(60));
    }

    private static void compare(LongFunction<Scenario> scenarios, long[] seeds) {
        long results = 0;
        for (long seed : seeds) {
            var differential = new DifferentialCheck(
                    FlinkPlayer::playDefinedSteps,
                    scenario -> Arrays.stream(Platform.values())
                            .filter(platform -> platform != Platform.ROCKSDB || Seeds.isOneIn(20, seed))
                            .flatMap(platform -> platform.check(scenario).stream())
                            .findFirst());
            results += differential.assertAgreement(scenarios.apply(seed)).resultCount();
        }
        assertThat(results).as("results compared").isGreaterThan(10L * (seeds.length - 1));
    }
}
