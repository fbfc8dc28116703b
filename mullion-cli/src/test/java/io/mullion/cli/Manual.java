package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** A folder that stands for a clone, with a command that prints as on a terminal, in which to do what the manual says. */
record Manual(Path folder) {
    static final Path ROOT = Path.of("..");
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");

    static Manual in(Path folder) throws IOException {
        FixtureTest.copy(ROOT.resolve("samples"), folder.resolve("samples"));
        Path command = Files.writeString(
                folder.resolve("mullion"),
                "#!/bin/sh\nexec '" + JAVA + "' -XX:TieredStopAtLevel=1 -Dmullion.terminal=true " + Main.class.getName()
                        + " \"$@\"\n");
        assertThat(command.toFile().setExecutable(true)).isTrue();
        return new Manual(folder);
    }

    /** Returns what a line prints, which must succeed. */
    String shell(String line, String classPath) throws IOException, InterruptedException {
        var builder =
                new ProcessBuilder("sh", "-c", line).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().put("CLASSPATH", classPath);
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s%n%s", line, printed).isZero();
        return printed;
    }
}
