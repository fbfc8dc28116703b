package io.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SharedCasesTest {
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ROCKSDB")
    void mullionGivesTheRecordedAnswers(Platform platform) throws IOException {
        assertThat(failures(platform::check)).isEmpty();
    }

    /** A sample, because each variant and each restore opens a database. {@code scripts/conformance} plays them all. */
    @Test
    void stateOnDiskGivesTheRecordedAnswers() throws IOException {
        assertThat(failures(scenario ->
                        scenario.id().hashCode() % 10 == 0 ? Platform.ROCKSDB.check(scenario) : Optional.empty()))
                .isEmpty();
    }

    /** The random tests trust this way of driving Flink. */
    @Test
    void flinkAsDrivenHereGivesTheRecordedAnswers() throws IOException {
        assertThat(failures(scenario -> Comparison.firstDifference(scenario, FlinkPlayer.play(scenario))))
                .isEmpty();
    }

    private static List<String> failures(Function<Scenario, Optional<String>> check) throws IOException {
        List<Scenario> cases = SharedCases.read();
        assertThat(cases).isNotEmpty();
        return cases.stream()
                .flatMap(scenario -> check.apply(scenario).map(failure -> scenario.id() + " " + failure).stream())
                .toList();
    }
}
