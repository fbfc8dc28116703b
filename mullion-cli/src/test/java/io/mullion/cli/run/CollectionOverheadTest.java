package io.mullion.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CollectionOverheadTest {
    private final CollectionOverhead overhead = new CollectionOverhead();
    private long millis;
    private long collections;
    private long paused;

    /** Lets a run work and pause by turns, and returns whether that was ever found excessive. */
    private boolean turns(int count, long work, long pause) {
        boolean excessive = false;
        for (int i = 0; i < count; i++) {
            millis += work + pause;
            paused += pause;
            excessive |= overhead.isExcessive(millis, ++collections, paused);
        }
        return excessive;
    }

    @Test
    void aRunThatOnlyCollectsIsFoundAfterAnyHealthyStart() {
        assertThat(turns(10_000, 100, 10)).isFalse();
        assertThat(turns(61, 1, 99)).isTrue();
    }

    @Test
    void aSlowRunThatStillWorksIsLeftAlone() {
        assertThat(turns(10_000, 15, 85)).isFalse();
    }

    @Test
    void aBurstOfShortPausesIsNotEnough() {
        assertThat(turns(25, 0, 100) || turns(1000, 100, 10)).isFalse();
    }

    @Test
    void theLongPausesOfALargeHeapCountOnlyIfTheyGoOn() {
        assertThat(turns(3, 10, 20_000) || turns(1000, 100, 10)).isFalse();
        assertThat(turns(6, 10, 20_000)).isTrue();
    }

    @Test
    void roomInTheHeapStartsTheSpanAgain() {
        for (int i = 0; i < 10; i++) {
            assertThat(turns(25, 0, 100)).isFalse();
            overhead.reset();
        }
    }
}
