package io.mullion.connect;

import static io.mullion.connect.Counting.IN_ORDER;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.time.WatermarkStrategy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class SourceWatermarksTest {
    private static final WatermarkStrategy<String> IDLING = IN_ORDER.withIdleness(Duration.ofMillis(1));

    /** Each of these polls takes a quiet round, of 20 ms. */
    private static final String QUIET = "|.|.|.|.|.|";

    private static List<String> fired(WatermarkStrategy<String> strategy, String script) {
        return Counting.of(new ScriptedSource(script.split("\\|")), strategy).beforeTheEnd();
    }

    @Test
    void watermarksMoveBetweenTheElementsOfOneBatch() {
        assertThat(fired(IN_ORDER, "a@1 a@10 a@2 a@20")).containsExactly("a 0-10 1", "a 10-20 1");
    }

    @Test
    void theSlowestPartitionCountsAlsoIfItIsNamedLateInTheBatch() {
        assertThat(fired(IN_ORDER, "p: a@1 a@50 q: a@2 a@15|a@16")).containsExactly("a 0-10 2");
    }

    @Test
    void aPartitionThatHasEndedHoldsNothingBack() {
        assertThat(fired(IN_ORDER, "q: p: a@1 a@50")).isEmpty();
        assertThat(fired(IN_ORDER, "q: p: a@1 a@50|q!")).containsExactly("a 0-10 1");
    }

    @Test
    void aSilentPartitionIsPassedOverOnlyWithIdleness() {
        assertThat(fired(IN_ORDER, "q: p: a@1 a@50" + QUIET)).isEmpty();
        assertThat(fired(IDLING, "q: p: a@1 a@50" + QUIET)).containsExactly("a 0-10 1");
    }

    @Test
    void timeWithoutEvidenceIsNoSilence() {
        var source = new ScriptedSource("q: p: a@1 a@50", "", "", "", "q: a@2 a@10");
        source.beforePoll = () -> LockSupport.parkNanos(10_000_000);
        assertThat(Counting.of(source, IDLING).beforeTheEnd()).containsExactly("a 0-10 2");
    }

    @Test
    void anIdlePartitionLosesNoElementThatCameSinceItWasLookedAt() {
        assertThat(fired(IDLING, "q: p: a@1" + QUIET + "a@50|.|q: a@2 a@10")).containsExactly("a 0-10 2");
        assertThat(fired(IDLING, "q: p: a@1" + QUIET + "a@50|.|.|q: a@2 a@10")).containsExactly("a 0-10 1");
    }

    @Test
    void timeRunsOnWhileAllIsSilent() {
        assertThat(fired(IN_ORDER.withIdleAdvance(Duration.ofMillis(1)), "a@1" + QUIET))
                .containsExactly("a 0-10 1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anIdleSourceHoldsNoUnionBack(boolean idles) {
        var counting = new Counting();
        var busy = counting.connect.read("busy", new ScriptedSource(("a@1 a@50" + QUIET).split("\\|")), IN_ORDER);
        var silent = new ScriptedSource(("." + QUIET).split("\\|"));
        counting.collect(busy.union(counting.connect.read("silent", silent, idles ? IDLING : IN_ORDER)));
        assertThat(counting.beforeTheEnd()).isEqualTo(idles ? List.of("a 0-10 1") : List.of());
    }

    @Test
    void aSourceThatHasEndedHoldsNoUnionBack() {
        var counting = new Counting();
        var first = counting.connect.read("long", new ScriptedSource("a@1", "a@2", "a@50"), IN_ORDER);
        counting.collect(first.union(counting.connect.read("short", new ScriptedSource("a@3"), IN_ORDER)));
        assertThat(counting.beforeTheEnd()).containsExactly("a 0-10 3");
    }

    @Test
    void eachPartitionKeepsItsWatermarkAndItsGeneratorsStateAcrossRuns(@TempDir Path folder) {
        // The guard trusts nothing before a partition's third element.
        WatermarkStrategy<String> guarded = IN_ORDER.withMaxJump(Duration.ofSeconds(1));
        String before = "p: a@1 a@30 a@31 q: a@2 a@20";
        Counting first = Counting.of(new ScriptedSource(before), guarded);
        first.connect.once().run(Counting.in(folder));
        assertThat(first.results).isEmpty();
        // A run that names no partition must forget none.
        Counting.of(new ScriptedSource(before, ""), guarded).connect.once().run(Counting.in(folder));
        Counting second = Counting.of(new ScriptedSource(before, "", "p: q: a@21"), guarded);
        second.connect.once().run(Counting.in(folder));
        assertThat(second.results).containsExactly("a 0-10 2");
    }
}
