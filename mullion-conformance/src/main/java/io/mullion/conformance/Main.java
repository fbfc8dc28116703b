package io.mullion.conformance;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The command behind {@code scripts/conformance}. */
public final class Main {
    private Main() {}

    /** Exits with 0 if every case passes, 1 if one fails, and 2 if the arguments or the file cannot be used. */
    public static void main(String[] args) {
        System.exit(run(List.of(args), System.out, System.err));
    }

    static int run(List<String> args, PrintStream out, PrintStream err) {
        Optional<Platform> platform = platform(args);
        if (platform.isEmpty()) {
            String names =
                    Arrays.stream(Platform.values()).map(Platform::toString).collect(Collectors.joining("|"));
            err.println("Usage: scripts/conformance [--on " + names + "] FILE");
            return 2;
        }
        Path file = Path.of(args.get(args.size() - 1));
        try {
            return play(read(file), platform.get(), out);
        } catch (IOException e) {
            err.println("Cannot play " + file + ": " + e.getMessage());
            return 2;
        }
    }

    /** The platform that the arguments choose, or nothing if they are malformed. */
    private static Optional<Platform> platform(List<String> args) {
        if (args.size() == 3 && args.get(0).equals("--on")) {
            return Arrays.stream(Platform.values())
                    .filter(platform -> platform.toString().equals(args.get(1)))
                    .findFirst();
        }
        return args.size() == 1 && !args.get(0).startsWith("-") ? Optional.of(Platform.HEAP) : Optional.empty();
    }

    private static List<Scenario> read(Path file) throws IOException {
        if (!Files.exists(file)) {
            throw new IOException("there is no such file");
        }
        List<Scenario> scenarios = ScenarioFormat.read(file);
        if (scenarios.isEmpty()) {
            throw new IOException("it holds no cases");
        }
        return scenarios;
    }

    private static int play(List<Scenario> scenarios, Platform platform, PrintStream out) {
        int failed = 0;
        for (Scenario scenario : scenarios) {
            Optional<String> failure = platform.check(scenario);
            if (failure.isPresent()) {
                failed++;
                out.println("FAILED " + scenario.id() + " " + failure.get());
            }
        }
        out.println((scenarios.size() - failed) + " passed, " + failed + " failed");
        return failed == 0 ? 0 : 1;
    }
}
