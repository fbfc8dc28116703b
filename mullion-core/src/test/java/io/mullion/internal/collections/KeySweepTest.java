package io.mullion.internal.collections;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class KeySweepTest {
    private final KeyTable<Named> table = new KeyTable<>();
    private final List<Named> live = new ArrayList<>();
    private long next;

    /** The longs with equal halves all have the hash code 0, so most of those find no slot. */
    private void add(Random random) {
        next++;
        Named state = new Named(random.nextInt(200) == 0 ? next << 32 | next : random.nextLong());
        table.add(state);
        live.add(state);
    }

    @Test
    void takesWhatWasThereOnceWhileTheTableGrowsAndShrinks() {
        Random random = new Random(1);
        for (int target : new int[] {0, 1, 3, 40_000, 40_000, 39_000, 100, 30_000, 0, 5}) {
            Set<Named> left = new HashSet<>(live);
            KeySweep<Named> sweep = new KeySweep<>(table);
            while (!sweep.isDone() || live.size() != target) {
                sweep.step(state -> assertThat(left.remove(state)).isTrue());
                for (int changes = 0; changes < 20 && (live.size() != target || changes == 0); changes++) {
                    if (live.size() <= target) {
                        add(random);
                    }
                    if (live.size() > target) {
                        Collections.swap(live, random.nextInt(live.size()), live.size() - 1);
                        Named gone = live.remove(live.size() - 1);
                        assertThat(sweep.take(gone)).isEqualTo(left.remove(gone));
                        table.remove(gone);
                    }
                }
            }
            assertThat(left).isEmpty();
            assertThat(live).allMatch(state -> state.equals(table.find(state.key())));
        }
    }

    @Test
    void oneThatWasGivenUpLeavesAllToTheNext() {
        Random random = new Random(2);
        while (live.size() < 20_000) {
            add(random);
        }
        KeySweep<Named> first = new KeySweep<>(table);
        live.subList(0, 100).forEach(first::take);
        first.giveUp();

        List<Named> taken = new ArrayList<>();
        for (KeySweep<Named> second = new KeySweep<>(table); !second.isDone(); ) {
            second.step(taken::add);
        }
        assertThat(taken).hasSameSizeAs(live);
        assertThat(new HashSet<>(taken)).isEqualTo(new HashSet<>(live));
    }
}
