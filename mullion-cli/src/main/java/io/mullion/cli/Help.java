package io.mullion.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/**
 * The help of the command and of each subcommand. The texts are resources, laid out by hand, because they group the
 * flags by purpose and have tables of values. {@code HelpTest} holds them to the flags that exist.
 */
final class Help {
    private Help() {}

    /** @param command a subcommand, or {@code mullion} for the overview */
    static String of(String command) {
        try (InputStream text =
                Objects.requireNonNull(Help.class.getResourceAsStream("help/" + command + ".txt"), command)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
