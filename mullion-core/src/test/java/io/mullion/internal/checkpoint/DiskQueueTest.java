package io.mullion.internal.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DiskQueueTest {
    private final DiskQueue queue = new DiskQueue(task -> new Thread(task).start());
    private final List<Integer> done = new ArrayList<>();

    @Test
    void tasksRunInOrder() {
        IntStream.range(0, 2000).forEach(number -> queue.add(() -> done.add(number)));
        queue.awaitIdle();

        assertThat(done).isEqualTo(IntStream.range(0, 2000).boxed().toList());
    }

    /** Wrapping this failure fails, as it does in a full heap. */
    @Test
    void aFailureInAFullHeapLeavesNobodyWaiting() {
        Error failure = new Error() {
            @Override
            public String getMessage() {
                throw new OutOfMemoryError();
            }
        };
        queue.add(() -> done.add(1));
        queue.add(() -> {
            throw failure;
        });
        queue.add(() -> done.add(2));
        queue.awaitIdle();

        assertThatThrownBy(queue::check).isSameAs(failure);
        assertThat(done).containsExactly(1);
    }
}
