package io.mullion.cli.spec;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments on seeing what a run does, as typed. */
final class WatchOptions {
    private static final int LAST_PORT = 65_535;

    @Option(names = "--report", paramLabel = "FILE.html")
    private @Nullable String report;

    @Option(names = "--trace", paramLabel = "KEY")
    private List<String> traced = new ArrayList<>();

    @Option(names = "--metrics-port", paramLabel = "N")
    private @Nullable String port;

    @Option(names = "--metrics-host", paramLabel = "ADDRESS")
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
