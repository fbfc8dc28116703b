package io.mullion.cli;

import io.mullion.cli.spec.InspectOptions;
import io.mullion.cli.spec.RunOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Writes the completion script for Bash and Zsh to a file. The build runs it for the distribution. */
final class Completion {
    private Completion() {}

    public static void main(String[] args) throws IOException {
        var explain = new CommandLine(new RunOptions()).setCommandName("explain");
        var mullion = new CommandLine(CommandSpec.create().name("mullion"))
                .addSubcommand(new RunOptions())
                .addSubcommand(explain)
                .addSubcommand(new InspectOptions());
        // picocli turns the shell's own file names off, and offers its own only for values that are typed as files.
        // Ours are text, since they may be topics.
        String script = AutoComplete.bash("mullion", mullion).replace("compopt +o default", "compopt -o default");
        Files.writeString(Path.of(args[0]), script);
    }
}
