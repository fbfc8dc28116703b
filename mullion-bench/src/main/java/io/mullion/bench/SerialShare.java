package io.mullion.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** How much of the command's processor time is spent by threads of which there is only one. It asks Linux. */
final class SerialShare {
    /** The job's thread, the one that reads and orders chunks, and the serial collector's. */
    private static final Set<String> SERIAL = Set.of("java", "mullion-input", "VM Thread");

    private SerialShare() {}

    /** Runs the command, and looks at its threads until it ends. That disturbs it, so the run is not timed. */
    static String of(List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        Map<Path, String> names = new HashMap<>();
        Map<Path, Long> nanos = new HashMap<>();
        while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
            try (Stream<Path> threads = Files.list(Path.of("/proc/" + process.pid() + "/task"))) {
                for (Path thread : threads.toList()) {
                    names.put(thread, Files.readString(thread.resolve("comm")).strip());
                    nanos.put(
                            thread,
                            Long.parseLong(Files.readString(thread.resolve("schedstat"))
                                    .split(" ", -1)[0]));
                }
            } catch (IOException | UncheckedIOException ended) {
                // What it had used at the last look counts.
            }
        }
        long all = 0;
        long serial = 0;
        for (Map.Entry<Path, Long> thread : nanos.entrySet()) {
            all += thread.getValue();
            serial += SERIAL.contains(names.get(thread.getKey())) ? thread.getValue() : 0;
        }
        return all == 0
                ? ""
                : String.format(Locale.ROOT, " cpu-seconds=%.2f serial-share=%.2f", all / 1e9, (double) serial / all);
    }
}
