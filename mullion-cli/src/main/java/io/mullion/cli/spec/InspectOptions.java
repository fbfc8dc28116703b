package io.mullion.cli.spec;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of {@code mullion inspect}. */
@Command(
        name = "inspect",
        description = "Show what the newest checkpoint in a folder holds, also while its run goes on.",
        customSynopsis = "mullion inspect DIR [--key VALUE]...",
        sortOptions = false,
        usageHelpWidth = 120,
        footer = {"", "Examples:", "  mullion inspect checkpoints", "  mullion inspect checkpoints --key harbour"})
public final class InspectOptions {
    @Parameters(paramLabel = "DIR", description = "The run's --checkpoint-dir.")
    private Path folder = Path.of("");

    @Option(
            names = "--key",
            paramLabel = "VALUE",
            description = "List this key's open windows, with what each waits for. Give it once for each key column.")
    private List<String> key = new ArrayList<>();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    public Path folder() {
        return folder;
    }

    public List<String> key() {
        return key;
    }
}
