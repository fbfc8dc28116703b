package io.mullion.bench;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Runs a measurement in a fresh JVM. */
final class Fork {
    static final List<String> STEADY =
            List.of("-Xms4g", "-Xmx4g", "-XX:+UseParallelGC", "-XX:+UseTransparentHugePages", "-XX:+AlwaysPreTouch");

    private Fork() {}

    /** The command that runs a main class with the JVM's default settings and the given ones. */
    static List<String> java(List<String> options, String classPath, Class<?> main, Object... args) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(options);
        command.addAll(List.of("-cp", classPath, main.getName()));
        Arrays.stream(args).map(Object::toString).forEach(command::add);
        return command;
    }

    static String classPath() {
        return System.getProperty("java.class.path");
    }

    /** The two libraries have the same class names, so a JVM gets only one. */
    static String withOurRocksDb() {
        return classPathWithout("frocksdbjni-");
    }

    static String withFlinksRocksDb() {
        return classPathWithout("rocksdbjni-");
    }

    private static String classPathWithout(String jarPrefix) {
        return Arrays.stream(classPath().split(File.pathSeparator, -1))
                .filter(jar -> !new File(jar).getName().startsWith(jarPrefix))
                .collect(Collectors.joining(File.pathSeparator));
    }

    /** Prints the measurement's line, and returns its fields, which are written {@code name=value}. */
    static Map<String, String> measure(Class<?> main, Object... args) throws IOException, InterruptedException {
        return measureWith(STEADY, classPath(), main, args);
    }

    static Map<String, String> measureWith(List<String> options, String classPath, Class<?> main, Object... args)
            throws IOException, InterruptedException {
        Process process = new ProcessBuilder(java(options, classPath, main, args))
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(main.getSimpleName() + Arrays.toString(args) + " failed:\n" + output);
        }
        String line = output.lines().reduce("", (earlier, later) -> later);
        System.out.println(line);
        Map<String, String> fields = new HashMap<>();
        for (String word : line.split(" ", -1)) {
            int equals = word.indexOf('=');
            if (equals > 0) {
                fields.put(word.substring(0, equals), word.substring(equals + 1));
            }
        }
        return fields;
    }
}
