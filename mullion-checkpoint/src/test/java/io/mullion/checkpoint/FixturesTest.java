package io.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Job;
import io.mullion.internal.plan.Strategy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"fixtures", "fixtures-2"})
class FixturesTest {
    @Parameter
    String version;

    @TempDir
    Path folder;

    private void install(String name) throws IOException {
        try (InputStream in = getClass().getResourceAsStream("/" + version + "/" + name)) {
            Files.copy(in, folder.resolve("checkpoint-1"));
        }
    }

    /** That of trailing windows is in {@link TrailingCheckpointTest}. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "TRAILING")
    void eachStrategyHasAFixture(Strategy strategy) throws IOException {
        Fixture fixture = Fixture.valueOf(strategy.name());
        install(fixture.name());
        try (Job job = new Sums(fixture.definition).start(folder)) {
            assertThat(job.plans().get(0).algorithm()).isEqualTo(strategy.algorithm());
            assertThat(job.plans().get(0).layout()).isEqualTo(strategy.layout());
        }
    }

    @ParameterizedTest
    @EnumSource
    void eachFixtureGoesOn(Fixture fixture) throws IOException {
        install(fixture.name());
        Sums sums = new Sums(fixture.definition);
        try (Job job = sums.start(folder)) {
            assertThat(job.position()).isEqualTo(Map.of("next", "4"));
            Fixture.after(sums, job);
            assertThat(job.stats().elements()).isEqualTo(6);
        }
        assertThat(sums.results)
                .map(result -> result.replace(" ", ""))
                .containsExactlyInAnyOrderElementsOf(fixture.resultsAfter);
    }

    @Test
    void theFixtureWithEverythingElseOpens() throws IOException {
        install("EVERYTHING");
        assertEverythingGoesOn();
    }

    @Test
    void soDoesANewCheckpointOfTheSame() {
        new Everything().before(folder);
        assertEverythingGoesOn();
    }

    private void assertEverythingGoesOn() {
        Everything everything = new Everything();
        everything.after(folder);
        assertThat(everything.notes).isEqualTo(Everything.NOTES_AFTER);
        assertThat(everything.values.get(0)).isEqualTo("quiet");
        Object[] stored = everything.values.subList(1, everything.values.size()).toArray();
        assertThat(stored)
                .hasSizeGreaterThan(80)
                .isEqualTo(Samples.all().subList(0, stored.length).toArray());
    }
}
