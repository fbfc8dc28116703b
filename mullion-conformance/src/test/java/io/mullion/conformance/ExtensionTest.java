package io.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExtensionTest {
    private static Optional<String> check(Scenario scenario, long seed) {
        return Platform.REREADING
                .check(scenario)
                .or(() -> Seeds.isOneIn(8, seed) ? Platform.HEAP.check(scenario) : Optional.empty())
                .or(() -> Seeds.isOneIn(60, seed) ? Platform.ROCKSDB.check(scenario) : Optional.empty());
    }

    @ParameterizedTest
    @EnumSource
    void eachHostGivesTheAnswersOfTheModel(Extension extension) {
        long results = 0;
        for (long seed : Seeds.upTo(120)) {
            results += new DifferentialCheck(extension::answer, scenario -> check(scenario, seed))
                    .assertAgreement(extension.scenario(seed).withRestores(25, seed))
                    .resultCount();
        }
        assertThat(results).as("results compared").isPositive();
    }
}
