package io.mullion.cli.spec;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments on seeing what a run does, as typed. */
final class WatchOptions {
    private static final int LAST_PORT = 65_535;

    @Option(names = "--report", paramLabel = "FILE.html", description = "Write a page with charts of the run.")
    private @Nullable String report;

    @Option(
            names = "--trace",
            paramLabel = "KEY",
            description =
                    "Tell what happens to this key, line by line. Give it once for each --key, or as \"\" without one.")
    private List<String> traced = new ArrayList<>();

    @Option(
            names = "--metrics-port",
            paramLabel = "N",
            description = "Serve metrics to Prometheus at /metrics. 0 picks a free port.")
    private @Nullable String port;

    @Option(
            names = "--metrics-host",
            paramLabel = "ADDRESS",
            description = "Serve them on this address. Default: 127.0.0.1.")
    private @Nullable String host;

    WatchSpec toSpec(List<String> keys, boolean dry) {
        InetSocketAddress metrics = metrics();
        return new WatchSpec(
                report, traced.isEmpty() ? null : KeyValues.parse("--trace", traced, keys), dry ? null : metrics, dry);
    }

    private @Nullable InetSocketAddress metrics() {
        if (port == null) {
            Conflicts.refuseIf(host != null, "--metrics-host needs a port. Add --metrics-port N.");
            return null;
        }
        if (!port.matches("[0-9]{1,5}") || Integer.parseInt(port) > LAST_PORT) {
            throw new Argument("--metrics-port", port).refuse("it is not a port. Give a number from 0 to " + LAST_PORT);
        }
        return InetSocketAddress.createUnresolved(host == null ? "127.0.0.1" : host, Integer.parseInt(port));
    }
}
