package io.mullion.cli.spec;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of {@code mullion inspect}. */
@Command(name = "inspect")
public final class InspectOptions {
    @Parameters(paramLabel = "DIR")
    private Path folder = Path.of("");

    @Option(names = "--key", paramLabel = "VALUE")
    private List<String> key = new ArrayList<>();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true)
    boolean help;

    public Path folder() {
        return folder;
    }

    public List<String> key() {
        return key;
    }
}
