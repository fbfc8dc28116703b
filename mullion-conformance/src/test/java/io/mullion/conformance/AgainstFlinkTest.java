package io.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class AgainstFlinkTest {
    @Test
    void randomScenariosGiveFlinksAnswersOnEveryPlatform() {
        long[] seeds = Seeds.upTo(1000);
        long results = 0;
        for (long seed : seeds) {
            var differential = new Differential(
                    FlinkPlayer::playDefinedSteps,
                    scenario -> Arrays.stream(Platform.values())
                            .filter(platform -> platform != Platform.ROCKSDB || Seeds.isOneIn(20, seed))
                            .flatMap(platform -> platform.check(scenario).stream())
                            .findFirst());
            results += differential.assertAgreement(AnyScenario.of(seed)).resultCount();
        }
        assertThat(results).as("results compared").isGreaterThan(10L * (seeds.length - 1));
    }
}
