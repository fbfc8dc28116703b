package io.mullion;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds a job's thread in a callback, so that a test can arrange the queue behind it. */
final class Gate {
    private final CountDownLatch reached = new CountDownLatch(1);
    private final CountDownLatch opened = new CountDownLatch(1);

    /** It gives up in the end, since a test that fails before opening the gate could otherwise not close its job. */
    void pass() throws InterruptedException {
        reached.countDown();
        assertThat(opened.await(1, TimeUnit.MINUTES)).as("the gate was opened").isTrue();
    }

    void awaitArrival() throws InterruptedException {
        reached.await();
    }

    void open() {
        opened.countDown();
    }
}
