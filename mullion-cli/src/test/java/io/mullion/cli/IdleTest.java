package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.cli.run.Environment;
import io.mullion.table.sort.SpillSpace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** {@code --idle} on a pipe that stays open. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class IdleTest {
    private final Pipe pipe = Pipe.open();
    private final Semaphore writing = new Semaphore(0);
    private final Semaphore mayWrite = new Semaphore(0);
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final ByteArrayOutputStream out = new ByteArrayOutputStream() {
        @Override
        @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It waits without the lock.
        public void write(byte[] bytes, int offset, int length) {
            writing.release();
            mayWrite.acquireUninterruptibly();
            mayWrite.release();
            super.write(bytes, offset, length);
        }
    };

    private FutureTask<Integer> status;

    IdleTest() throws IOException {}

    private void start(InputStream in, String flags) {
        var environment = new Environment(
                in, out, new PrintStream(err, true, UTF_8), false, SpillSpace.standard(), () -> false, false);
        String words = "run - " + Shorthand.COLUMNS + " --agg count --out-of-order 0s " + flags;
        status = new FutureTask<>(() -> Main.execute(Outcome.arguments(words), environment));
        new Thread(status).start();
    }

    private void start(String flags) throws IOException {
        start(Channels.newInputStream(pipe.source()), flags);
        pipe.sink().write(UTF_8.encode("k,t,v\n"));
    }

    private void send(String rows) throws IOException {
        pipe.sink().write(UTF_8.encode(Shorthand.lines(rows)));
    }

    private List<String> results() {
        return Shorthand.results(out.toString(UTF_8).lines().skip(1).toList());
    }

    private void awaitResult(String result) throws InterruptedException {
        while (!results().contains(result)) {
            assertThat(status.isDone()).as(err.toString(UTF_8)).isFalse();
            Thread.sleep(5);
        }
    }

    private List<String> end() throws Exception {
        pipe.sink().close();
        assertThat(status.get()).isZero();
        assertThat(err.toString(UTF_8)).doesNotContain("late");
        return results();
    }

    @Test
    void theLastWindowFiresWhileThePipeIsOpen() throws Exception {
        mayWrite.release();
        start("--window tumbling:1s --idle 100ms");
        send("a@5 a@5");
        awaitResult("a 5-6 2");
        send("a@5000");
        assertThat(end()).containsExactly("a 5-6 2", "a 5000-5001 1");
    }

    @Test
    void silenceDoesNotConfirmAWrongClock() throws Exception {
        mayWrite.release();
        start("--window tumbling:1s --idle 100ms --max-jump 1h");
        send("a@5 b@86400");
        awaitResult("a 5-6 1");
        send("a@1000");
        assertThat(end()).containsExactly("a 5-6 1", "a 1000-1001 1", "b 86400-86401 1");
    }

    @Test
    void timeBlockedOnTheOutputIsNoSilence() throws Exception {
        start("--window tumbling:1s --idle 1s");
        send("a@1 a@5");
        writing.acquire();
        Thread.sleep(1500);
        mayWrite.release();
        awaitResult("a 1-2 1");
        // Had the block counted, the next look at the empty pipe would have closed the window.
        Thread.sleep(60);
        send("a@5");
        assertThat(end()).containsExactly("a 1-2 1", "a 5-6 2");
    }

    @Test
    void aSlowReadOfBytesThatAreThereIsNoSilence() throws Exception {
        mayWrite.release();
        ByteBuffer bytes = UTF_8.encode("k,t,v\n" + Shorthand.lines("a@5 a@5"));
        start(
                new InputStream() {
                    @Override
                    public int available() {
                        // A momentary gap hands the first row over.
                        return bytes.remaining() == 5 ? 0 : bytes.remaining();
                    }

                    @Override
                    public int read() {
                        return bytes.hasRemaining() ? bytes.get() : -1;
                    }

                    @Override
                    public int read(byte[] into, int offset, int length) throws IOException {
                        if (bytes.remaining() == 3) {
                            try {
                                Thread.sleep(400);
                            } catch (InterruptedException e) {
                                throw new IOException(e);
                            }
                        }
                        return super.read(into, offset, 1);
                    }
                },
                "--window tumbling:1ms --idle 200ms");
        pipe.sink().close();
        assertThat(status.get()).isZero();
        assertThat(err.toString(UTF_8)).contains("2 rows read, 1 result").doesNotContain("late");
    }
}
