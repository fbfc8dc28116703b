package io.mullion.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compiles every whole program in the manual, and runs each one whose output the manual shows. */
@Timeout(120)
class ManualProgramsTest {
    private static final Path ROOT = Path.of("..");

    @BeforeAll
    static void compileAll(@TempDir Path sources) throws Exception {
        List<ManualProgram> programs = ManualProgram.allIn(ROOT);
        assertThat(programs).as("the programs in the manual").isNotEmpty();
        List<String> arguments = new ArrayList<>(
                List.of("-proc:none", "-encoding", "UTF-8", "-cp", System.getProperty("java.class.path")));
        // The classes go beside this one, because a local Flink cluster finds a job's classes only on the class path.
        URI classes = ManualProgramsTest.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI();
        arguments.addAll(List.of("-d", Path.of(classes).toString()));
        for (ManualProgram program : programs) {
            arguments.add(program.writeTo(sources).toString());
        }
        var messages = new ByteArrayOutputStream();
        int status =
                ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new));
        assertThat(status).as("%s", messages.toString(UTF_8)).isZero();
    }

    static Stream<ManualProgram> programsWithOutput() throws IOException {
        return ManualProgram.allIn(ROOT).stream().filter(program -> program.output() != null);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("programsWithOutput")
    void printsWhatTheManualShows(ManualProgram program) throws Exception {
        List<Path> filesBefore = workingFolder();
        assertThat(run(program))
                .as("the output of %s", program)
                .isEqualTo(Objects.requireNonNull(program.output()).lines().toList());
        assertThat(workingFolder())
                .as("the working folder after %s, which should write only to a temporary folder", program)
                .isEqualTo(filesBefore);
    }

    @Test
    void findsWholeProgramsAndTakesOnlyTheNextBlockForTheirOutput() {
        String shown = "public class Shown { public static void main(String[] args) {} }\n";
        String served = "public final class Served { public static void main(String[] args) {} }\n";
        String markdown = block("java", "job.finish();\n")
                + block("text", "a diagram\n")
                + block("java", shown)
                + "It prints:\n"
                + block("text", "42\n")
                + block("java", served)
                + block("console", "$ java Served\n")
                + block("text", "another diagram\n");

        assertThat(ManualProgram.in("page.md", markdown))
                .containsExactly(
                        new ManualProgram("page.md", 8, "Shown", shown, "42\n"),
                        new ManualProgram("page.md", 15, "Served", served, null));
    }

    private static String block(String language, String text) {
        return "```" + language + "\n" + text + "```\n";
    }

    private static List<String> run(ManualProgram program) throws Exception {
        Method main = Class.forName(program.className()).getMethod("main", String[].class);
        return Printed.by(args -> {
            try {
                main.invoke(null, (Object) args);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(program + " failed.", e);
            }
        });
    }

    private static List<Path> workingFolder() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("."))) {
            return files.sorted().toList();
        }
    }
}
