package io.mullion.examples.flink;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Child processes that end when this is closed, or when the JVM is told to stop. */
final class Processes implements AutoCloseable {
    private final List<Process> started = new ArrayList<>();
    private boolean closed;

    Processes() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    synchronized Process start(ProcessBuilder builder) throws IOException {
        if (closed) {
            throw new IOException("The test is stopping");
        }
        Process process = builder.start();
        started.add(process);
        return process;
    }

    /** Sends SIGKILL, and waits until the process has gone. */
    static void kill(Process process) {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public synchronized void close() {
        closed = true;
        started.forEach(Processes::kill);
    }
}
