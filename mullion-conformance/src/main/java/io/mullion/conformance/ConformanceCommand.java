package io.mullion.conformance;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The command behind {@code scripts/conformance}. */
public final class ConformanceCommand {
    private interface Check {
        Optional<String> failure(Scenario scenario);
    }

    private ConformanceCommand() {}

    /** Exits with 0 if every case passes, 1 if one fails, and 2 if the arguments or the file cannot be used. */
    public static void main(String[] args) {
        System.exit(run(List.of(args), System.out, System.err));
    }

    static int run(List<String> args, PrintStream out, PrintStream err) {
        Map<String, Check> checks = new LinkedHashMap<>();
        for (Platform platform : Platform.values()) {
            checks.put(platform.toString(), platform::check);
        }
        checks.put("flink", OnFlinkPlayer::check);
        Check check = checks.get(platform(args));
        if (check == null) {
            err.println("Usage: scripts/conformance [--on " + String.join("|", checks.keySet()) + "] FILE");
            return 2;
        }
        Path file = Path.of(args.get(args.size() - 1));
        try {
            return play(read(file), check, out);
        } catch (IOException e) {
            err.println("Cannot play " + file + ": " + e.getMessage());
            return 2;
        }
    }

    /** The name of the platform that the arguments choose, which is empty if they are malformed. */
    private static String platform(List<String> args) {
        if (args.size() == 3 && args.get(0).equals("--on")) {
            return args.get(1);
        }
        return args.size() == 1 && !args.get(0).startsWith("-") ? Platform.HEAP.toString() : "";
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

    private static int play(List<Scenario> scenarios, Check check, PrintStream out) {
        int failed = 0;
        for (Scenario scenario : scenarios) {
            Optional<String> failure = check.failure(scenario);
            if (failure.isPresent()) {
                failed++;
                out.println("FAILED " + scenario.id() + " " + failure.get());
            }
        }
        out.println((scenarios.size() - failed) + " passed, " + failed + " failed");
        return failed == 0 ? 0 : 1;
    }
}
