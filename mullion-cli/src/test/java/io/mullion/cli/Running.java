package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mullion.cli.run.Environment;
import io.mullion.table.sort.SpillSpace;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;

/** The command on a thread of this JVM, for input that does not end by itself. Closing stops it, as a signal does. */
final class Running implements AutoCloseable {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final AtomicBoolean stop = new AtomicBoolean();
    private final FutureTask<Integer> status;

    Running(List<String> words, InputStream in, boolean errTerminal) {
        var environment = new Environment(
                in, out, new PrintStream(err, true, UTF_8), false, SpillSpace.standard(), stop::get, errTerminal);
        status = new FutureTask<>(() -> Main.execute(Outcome.arguments("run", words.toArray()), environment));
        Thread thread = new Thread(status);
        thread.setDaemon(true);
        thread.start();
    }

    Running(Workspace here, String flags) {
        this(here.arguments(flags), InputStream.nullInputStream(), false);
    }

    List<String> rows() {
        return out.toString(UTF_8).lines().skip(1).toList();
    }

    /** In the shorthand {@code a 0-10 2}. */
    List<String> results() {
        return Shorthand.results(rows());
    }

    String err() {
        return err.toString(UTF_8);
    }

    void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            if (status.isDone() && !condition.call()) {
                throw new AssertionError("The run has ended: " + outcome());
            }
            Thread.sleep(10);
        }
    }

    void awaitResult(String result) throws Exception {
        await(() -> results().contains(result));
    }

    Outcome outcome() throws ExecutionException, InterruptedException {
        return new Outcome(status.get(), out.toString(UTF_8), err());
    }

    Outcome stop() throws ExecutionException, InterruptedException {
        stop.set(true);
        return outcome();
    }

    @Override
    public void close() {
        stop.set(true);
    }
}
