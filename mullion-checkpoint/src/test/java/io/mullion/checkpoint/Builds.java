package io.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;

/** Compiles one version of a user's classes, so that a test can hold several versions of one name. */
public final class Builds {
    private Builds() {}

    /** Takes the members of the class {@code app.App}. */
    public static ClassLoader of(Path scratch, String members) throws IOException {
        Path folder = Files.createTempDirectory(scratch, "build");
        Path source = Files.writeString(
                folder.resolve("App.java"), "package app; import java.util.*; public class App {\n" + members + "}");
        var errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(null, errors, errors, "-proc:none", "-d", folder.toString(), source.toString());
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Builds.class.getClassLoader());
    }
}
