package io.mullion.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.JobOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderTest {
    @TempDir
    Path folder;

    private final Rig rig = Rig.sums();

    private void pushTwoKeys(Job job) {
        job.push(rig.input, new Event("a", 1), 0);
        job.push(rig.input, new Event("b", 2), 0);
    }

    @Test
    void aSecondJobIsKeptOutUntilTheFirstHasClosed() {
        JobOptions options = Rig.onDisk(folder, 1);
        try (Job job = rig.pipeline.start(options)) {
            pushTwoKeys(job);
            for (JobOptions second : List.of(options, Rig.onDisk(folder, 1))) {
                assertThatThrownBy(() -> rig.pipeline.start(second))
                        .hasMessageStartingWith("Another job is keeping its state in " + folder);
            }
            job.finish();
        }
        rig.pipeline.start(options).finish();
        assertThat(rig.results).containsExactly("a 10 1", "b 10 2");
    }

    @Test
    void whatAKilledJobLeftGoesAndOtherFilesStay() throws IOException {
        for (String name :
                List.of("window-0/mine", "mullion-state/window-0/live/CURRENT", "mullion-state/window-7/x")) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), "left");
        }
        try (Job job = rig.pipeline.start(Rig.onDisk(folder, 1))) {
            pushTwoKeys(job);
            job.finish();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.map(folder::relativize).map(Path::toString))
                    .containsExactlyInAnyOrder("", "window-0", "window-0/mine", "mullion-state", "mullion-state/lock");
        }
    }

    @Test
    void aFolderThatCannotBeMadeIsReportedAtTheStart() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "");
        assertThatThrownBy(() -> rig.pipeline.start(Rig.onDisk(file, 1)))
                .hasMessageStartingWith("Cannot keep state in " + file)
                .hasMessageContaining("a file is in the way")
                .hasMessageNotContaining("room");
    }

    @Test
    void aWriteThatFailsNamesTheFolderAndTheCure() throws IOException {
        try (Job job = rig.pipeline.start(Rig.onDisk(folder, 1))) {
            Files.createDirectories(folder.resolve("mullion-state/window-0/live/LOCK"));
            assertThatThrownBy(() -> pushTwoKeys(job))
                    .isInstanceOf(JobFailedException.class)
                    .hasMessageContaining("Cannot use the state in " + folder)
                    .hasMessageContaining("choose another folder")
                    .hasMessageNotContaining("room");
        }
    }

    @Test
    void aCacheNeedsAtLeastOneByte() {
        assertThatThrownBy(() -> RocksDbBackend.at(folder, 0)).isInstanceOf(IllegalArgumentException.class);
    }
}
