package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The command in a process of its own, which closing kills. */
final class Command implements AutoCloseable {
    private final Process process;
    private final Path err;

    /** @param prefix a program that runs the JVM in its own place, or nothing */
    Command(Workspace here, List<String> prefix, String javaOptions, String flags) throws IOException {
        err = Files.createTempFile(here.folder(), "err", "");
        var words = new ArrayList<>(prefix);
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.add("--enable-native-access=ALL-UNNAMED");
        words.addAll(here.arguments("-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData " + javaOptions));
        words.addAll(List.of("-Djava.io.tmpdir=" + here.folder(), "-cp", System.getProperty("java.class.path")));
        words.addAll(here.arguments(Main.class.getName() + " run " + flags));
        process = new ProcessBuilder(words).redirectError(err.toFile()).start();
    }

    Command(Workspace here, String flags) throws IOException {
        this(here, List.of(), "", flags);
    }

    /** Something to wait for. */
    interface Condition {
        boolean holds() throws IOException;
    }

    /** Returns once the condition holds, or the process has ended. */
    void await(Condition condition) throws IOException, InterruptedException {
        while (process.isAlive() && !condition.holds()) {
            Thread.sleep(1);
        }
    }

    /** Writes to its standard input, which stays open. */
    void write(String text) throws IOException {
        process.getOutputStream().write(text.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    boolean hasOutput() throws IOException {
        return process.getInputStream().available() > 0;
    }

    /** Only on Linux. */
    boolean hasThread(String name) {
        try (Stream<Path> threads = Files.list(Path.of("/proc/" + process.pid() + "/task"))) {
            for (Path thread : threads.toList()) {
                if (Files.readString(thread.resolve("comm")).strip().equals(name)) {
                    return true;
                }
            }
            return false;
        } catch (IOException oneHasJustEnded) {
            return false;
        }
    }

    void signal(String name) throws IOException, InterruptedException {
        new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                .start()
                .waitFor();
    }

    Outcome kill() throws IOException, InterruptedException {
        process.toHandle().destroyForcibly();
        return outcome();
    }

    Outcome outcome() throws IOException, InterruptedException {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), out, Files.readString(err));
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
