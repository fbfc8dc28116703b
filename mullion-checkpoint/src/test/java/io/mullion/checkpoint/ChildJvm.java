package io.mullion.checkpoint;

import java.io.IOException;
import java.nio.file.Path;

/** Runs a test's {@code main} in another process, whose errors join its output. */
final class ChildJvm {
    private ChildJvm() {}

    static Process start(Class<?> main, Path folder) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), main.getName(), folder.toString())
                .redirectErrorStream(true)
                .start();
    }
}
