package io.mullion.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher in a fresh copy of the project. It is one test, because a build takes seconds. */
@DisabledOnOs(OS.WINDOWS)
@Tag("slow")
class LauncherTest {
    private static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();

    @TempDir
    Path folder;

    @Test
    @Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void buildsOnceAndAgainOnlyAfterAChange() throws Exception {
        Path copy = copyOfProject(folder.resolve("with spaces"));
        Files.createSymbolicLink(folder.resolve("link"), Path.of("with spaces/mullion"));

        Process one = start("");
        Process other = start("");
        List<Outcome> first = List.of(Outcome.of(one), Outcome.of(other));
        assertThat(first).allSatisfy(outcome -> assertThat(outcome.lines()).containsExactly("sum_v", "3"));
        assertThat(first)
                .filteredOn(outcome -> outcome.err().contains("Building"))
                .hasSize(1);

        Outcome again = Outcome.of(start("-Xmx64m -showversion -Xlog:class+load:file=loaded"));
        assertThat(again.lines()).containsExactly("sum_v", "3");
        assertThat(again.err()).contains("version").doesNotContain("Building");
        assertThat(Files.readAllLines(folder.resolve("loaded")))
                .anyMatch(line -> line.contains("picocli.CommandLine source: shared objects file"))
                .noneMatch(line ->
                        line.matches("(?i).* \\S*(kryo|rocksdb|sketch|hash4j|mullion\\.checkpoint\\.)\\S* source: .*"));

        Files.write(
                folder.resolve("keys.csv"),
                IntStream.range(0, 200_000).mapToObj(Integer::toString).toList());
        var small = new ProcessBuilder(Outcome.arguments("./link run keys.csv --key 0 --window global --agg count"));
        small.environment().put("MULLION_OPTS", "-Xmx16m");
        Outcome.of(small.directory(folder.toFile()).start()).failsWith(1, "Out of memory", "Add --state-dir");

        Files.writeString(copy.resolve("mullion-core/src/main/java/Broken.java"), "class Broken {");
        Process broken = new ProcessBuilder("./link").directory(folder.toFile()).start();
        assertThat(Outcome.of(broken).err()).contains("Building", "Broken.java");
        assertThat(broken.exitValue()).isEqualTo(1);
    }

    private Process start(String javaOptions) throws IOException {
        var builder = new ProcessBuilder(Outcome.arguments("./link run - --window global --agg sum:v"));
        builder.environment().put("MULLION_OPTS", javaOptions);
        Process process = builder.directory(folder.toFile()).start();
        try (var in = process.getOutputStream()) {
            in.write("v\n1\n2\n".getBytes(UTF_8));
        }
        return process;
    }

    private static Path copyOfProject(Path copy) throws IOException {
        var parts =
                new ArrayList<>(List.of("mullion", "scripts", "samples", "pom.xml", ".mvn", "mullion-cli/src/dist"));
        try (var modules = Files.newDirectoryStream(PROJECT, "mullion-*")) {
            modules.forEach(module -> {
                parts.add(module.getFileName() + "/pom.xml");
                if (Files.exists(module.resolve("src/main"))) {
                    parts.add(module.getFileName() + "/src/main");
                }
            });
        }
        for (String part : parts) {
            try (var files = Files.walk(PROJECT.resolve(part))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    Path target = copy.resolve(PROJECT.relativize(file));
                    Files.createDirectories(target.getParent());
                    Files.copy(file, target, COPY_ATTRIBUTES);
                }
            }
        }
        return copy;
    }
}
