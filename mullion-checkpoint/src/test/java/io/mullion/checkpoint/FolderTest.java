package io.mullion.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.JobOptions;
import io.mullion.state.CheckpointException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderTest {
    @TempDir
    Path folder;

    private static List<String> names(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    private static List<String> finishFrom(Path folder) {
        Sums sums = Sums.tumbling();
        try (Job job = sums.start(folder)) {
            job.finish();
        }
        return sums.results;
    }

    @Test
    void aNewFolderStartsEmptyAndThenKeepsTheLastThree() throws IOException {
        Path nested = folder.resolve("a b/c");
        Sums sums = Sums.tumbling();
        try (Job job = sums.start(nested)) {
            assertThat(job.position()).isEmpty();
            Files.writeString(nested.resolve("notes.txt"), "mine");
            for (int i = 1; i <= 11; i++) {
                sums.push(job, "a", 1, 1);
                job.checkpoint(Map.of("offset", "" + i, "long", "é".repeat(70_000)));
            }
            sums.push(job, "a", 100, 1);
        }
        assertThat(names(nested))
                .containsExactly("checkpoint-10", "checkpoint-11", "checkpoint-9", "lock", "notes.txt");
        try (Job job = sums.start(nested)) {
            assertThat(job.position()).isEqualTo(Map.of("offset", "11", "long", "é".repeat(70_000)));
        }
        assertThat(finishFrom(nested)).containsExactly("a[0,10)=11");
    }

    @Test
    void everyCutAndEveryFlippedByteIsReported() throws IOException {
        Sums.tumbling().leaveCheckpoint(folder);
        Sums.tumbling().leaveCheckpoint(folder);
        Path newest = folder.resolve("checkpoint-2");
        byte[] whole = Files.readAllBytes(newest);
        Random random = new Random(1);
        for (int at = 0; at < whole.length; at++) {
            byte[] flipped = whole.clone();
            flipped[at] = (byte) (flipped[at] ^ (1 << random.nextInt(8)));
            for (byte[] damaged :
                    List.of(flipped, Arrays.copyOf(whole, at), Arrays.copyOf(whole, whole.length + 1 + at))) {
                Files.write(newest, damaged);
                assertThatThrownBy(() -> finishFrom(folder))
                        .isInstanceOf(CheckpointException.class)
                        .hasMessageContainingAll("checkpoint-2 is damaged", "delete it to go back");
                assertThat(Files.readAllBytes(newest)).isEqualTo(damaged);
            }
        }
        Files.delete(newest);
        assertThat(finishFrom(folder)).containsExactly("a[0,10)=1");
    }

    @Test
    void aDamagedEarlierCheckpointDoesNotMatter() throws IOException {
        Sums.tumbling().leaveCheckpoint(folder);
        Sums.tumbling().leaveCheckpoint(folder);
        Files.writeString(folder.resolve("checkpoint-1"), "ruined");
        Sums.tumbling().leaveCheckpoint(folder);
        assertThat(finishFrom(folder)).containsExactly("a[0,10)=3");
    }

    @Test
    void whatACrashLeftUnfinishedIsNoCheckpoint() throws IOException {
        Sums.tumbling().leaveCheckpoint(folder);
        Files.writeString(folder.resolve("unfinished"), "MULLION\n");
        Sums.tumbling().leaveCheckpoint(folder);
        assertThat(names(folder)).containsExactly("checkpoint-1", "checkpoint-2", "lock");
        assertThat(finishFrom(folder)).containsExactly("a[0,10)=2");
    }

    @Test
    void aLaterFormatIsRefused() throws IOException {
        Sums.tumbling().leaveCheckpoint(folder);
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("checkpoint-1")));
        bytes.putInt(8, 99);
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.array(), 0, bytes.capacity() - 4);
        Files.write(
                folder.resolve("checkpoint-1"),
                bytes.putInt(bytes.capacity() - 4, (int) checksum.getValue()).array());
        assertThatThrownBy(() -> finishFrom(folder)).hasMessageContainingAll("version 99", "a later one");
    }

    @Test
    void aFullDiskLeavesTheJobAndThePreviousCheckpointGood() throws IOException {
        try (FileSystem disk = Jimfs.newFileSystem(Configuration.unix().toBuilder()
                .setBlockSize(512)
                .setMaxSize(16 * 1024)
                .build())) {
            Path small = disk.getPath("/checkpoints");
            Sums sums = Sums.tumbling();
            try (Job job = sums.pipeline.start(JobOptions.defaults().withCheckpoints(CheckpointFolder.at(small, 1)))) {
                sums.push(job, "a", 1, 1);
                job.checkpoint(Map.of("at", "1"));
                for (int key = 0; key < 1000; key++) {
                    sums.push(job, "k" + key, 1, 1);
                }
                assertThatThrownBy(() -> job.checkpoint(Map.of("at", "2")))
                        .isInstanceOf(CheckpointException.class)
                        .hasMessageContainingAll("out of disk space", "Earlier checkpoints are unharmed");
                assertThat(job.position()).isEqualTo(Map.of("at", "1"));
                assertThat(names(small)).containsExactly("checkpoint-1", "lock");
                Files.copy(small.resolve("checkpoint-1"), folder.resolve("checkpoint-1"));

                job.advanceWatermark(sums.input, 9);
                assertThat(sums.results).hasSize(1001).startsWith("a[0,10)=1", "k0[0,10)=1", "k1[0,10)=1");
                job.checkpoint(Map.of("at", "3"));
                assertThat(names(small)).containsExactly("checkpoint-2", "lock");
            }
        }
        assertThat(finishFrom(folder)).containsExactly("a[0,10)=1");
    }

    @Test
    void aSecondJobIsKeptOutUntilTheFirstCloses() throws Exception {
        try (Job first = Sums.tumbling().start(folder)) {
            assertThatThrownBy(() -> finishFrom(folder.resolve(".")))
                    .isInstanceOf(CheckpointException.class)
                    .hasMessageContaining("Another job is using");
            // The refused job must not have freed the lock that keeps other processes out.
            assertThat(otherProcess()).contains("Another job is using");
            first.checkpoint(Map.of());
        }
        assertThat(otherProcess()).isEqualTo("[]");
    }

    private String otherProcess() throws Exception {
        Process process = ChildJvm.start(FolderTest.class, folder);
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        process.waitFor();
        return output.lines()
                .filter(line -> line.startsWith("[") || line.contains("Exception"))
                .findFirst()
                .orElse(output);
    }

    public static void main(String[] args) {
        System.out.println(finishFrom(Path.of(args[0])));
    }

    @Test
    void aFileIsNoFolder() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "text");
        assertThatThrownBy(() -> finishFrom(file))
                .isInstanceOf(CheckpointException.class)
                .hasMessageContainingAll("a file is in the way", "Choose a folder");
    }

    @Test
    void onlyARunningJobWithAFolderTakesCheckpoints() {
        try (Job job = Sums.tumbling().pipeline.start()) {
            assertThatThrownBy(() -> job.checkpoint(Map.of())).hasMessageContaining("withCheckpoints");
        }
        Sums failing = new Sums(keyed -> keyed.countWindow(1).sum(reading -> reading.value() / reading.time()));
        try (Job job = failing.start(folder)) {
            assertThatThrownBy(() -> failing.push(job, "a", 1, 0)).isInstanceOf(JobFailedException.class);
            assertThatThrownBy(() -> job.checkpoint(Map.of())).hasMessageContaining("has failed");
        }
    }
}
