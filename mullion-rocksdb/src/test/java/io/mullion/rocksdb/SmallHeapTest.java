package io.mullion.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each kind of state outgrows the heap of a process, which has the default cache. */
@Tag("slow")
class SmallHeapTest {
    private static final String HEAP = "-Xmx48m";

    @TempDir
    Path folder;

    private Process start(String... args) throws IOException {
        Path tmp = Files.createDirectories(folder.resolve("tmp"));
        return ChildJvm.start(
                List.of(HEAP, "-XX:+UseSerialGC", "-Djava.io.tmpdir=" + tmp), Outgrowing.class, folder, args);
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "WAITING")
    void stateOutgrowsTheHeap(Outgrowing kind) throws Exception {
        Process process = start(kind.name());
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    @Test
    void aKilledProcessLeavesNoLibraryAndFreesItsLock() throws Exception {
        Process process = start(Outgrowing.WAITING.name());
        try {
            assertThat(process.inputReader().lines().anyMatch("started"::equals))
                    .isTrue();
            assertThatThrownBy(() -> Rig.sums().pipeline.start(Rig.onDisk(folder, 1)))
                    .hasMessageStartingWith("Another job");
        } finally {
            process.destroyForcibly().waitFor();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files).noneMatch(file -> file.toString().contains("rocksdb"));
        }
        Rig.sums().pipeline.start(Rig.onDisk(folder, 1)).finish();
    }
}
