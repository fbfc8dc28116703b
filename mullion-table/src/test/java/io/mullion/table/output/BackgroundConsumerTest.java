package io.mullion.table.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackgroundConsumerTest {
    private final List<Integer> taken = new ArrayList<>();

    @Test
    void itemsKeepTheirOrderAcrossWaits() {
        try (var background = new BackgroundConsumer<Integer>(taken::add, item -> 0)) {
            for (int item = 0; item < 30_000; item++) {
                background.accept(item);
                if (item % 7001 == 0) {
                    background.await();
                    assertThat(taken).hasSize(item + 1);
                }
            }
            background.await();
        }
        assertThat(taken).isEqualTo(IntStream.range(0, 30_000).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1500, 19_000, 19_999})
    void aFailureIsThrownOnceAndNothingFollowsIt(int failing) {
        var failure = new IllegalStateException("full");
        try (var background = new BackgroundConsumer<Integer>(
                item -> {
                    if (item == failing) {
                        throw failure;
                    }
                    taken.add(item);
                },
                item -> 0)) {
            assertThatThrownBy(() -> {
                        IntStream.range(0, 20_000).forEach(background::accept);
                        background.await();
                    })
                    .isSameAs(failure);
            background.await();
        }
        assertThat(taken).hasSize(failing);
    }

    @Test
    void fewLargeItemsWait() {
        var consumed = new AtomicInteger();
        try (var background = new BackgroundConsumer<Integer>(item -> consumed.incrementAndGet(), item -> 1 << 20)) {
            for (int given = 1; given <= 100; given++) {
                background.accept(given);
                assertThat(given - consumed.get()).isLessThanOrEqualTo(4);
            }
            background.await();
        }
        assertThat(consumed).hasValue(100);
    }

    /** Wrapping this failure fails, as it does in a full heap. */
    @Test
    @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aFailureInAFullHeapLeavesNobodyWaiting() {
        Error failure = new Error() {
            @Override
            public String getMessage() {
                throw new OutOfMemoryError();
            }
        };
        try (var background = new BackgroundConsumer<Integer>(
                item -> {
                    throw failure;
                },
                item -> 0)) {
            assertThatThrownBy(() -> IntStream.range(0, 20_000).forEach(background::accept))
                    .isSameAs(failure);
        }
    }
}
