package io.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import org.junit.jupiter.api.Test;

class ScenarioFormatTest {
    /** Otherwise the line that a failing test prints would replay something else. */
    @Test
    void anyScenarioSurvivesBeingWrittenAsOneLine() throws JsonProcessingException {
        for (long seed : Seeds.upTo(100)) {
            assertSurvives(AnyScenario.of(seed));
            assertSurvives(Platform.HEAP.play(FastPath.TUMBLING.scenario(seed, false), Variant.GENERAL, job -> {}));
        }
    }

    private static void assertSurvives(Scenario scenario) throws JsonProcessingException {
        String line = ScenarioFormat.toLine(scenario);
        assertThat(line).hasLineCount(1);
        assertThat(ScenarioFormat.parse(line)).isEqualTo(scenario);
    }
}
