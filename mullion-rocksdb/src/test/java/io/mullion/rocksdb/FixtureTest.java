package io.mullion.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.triggers.EventTimeTrigger;
import io.mullion.triggers.ProcessingTimeoutTrigger;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Every release must open the checkpoint of each version. Never write a released one again: for a new version, add a
 * folder by running {@link #main}.
 */
@ParameterizedClass
@ValueSource(strings = {"src/test/resources/fixture-1", "src/test/resources/fixture-2"})
class FixtureTest {
    @Parameter
    Path fixture;

    @TempDir
    Path folder;

    private static Rig define() {
        return new Rig(keyed -> keyed.window(Rig.tumbling(10))
                .trigger(ProcessingTimeoutTrigger.of(EventTimeTrigger.create(), Duration.ofMillis(100)))
                .process(new Rig.Values<>()));
    }

    /** Writes the checkpoint. Arguments: its folder, and one for the state. */
    public static void main(String[] args) {
        Rig rig = define();
        try (Job job = rig.pipeline.start(
                Rig.onDisk(Path.of(args[1]), 1).withCheckpoints(CheckpointFolder.at(Path.of(args[0]))))) {
            job.push(rig.input, new Event("c", 1), 5);
            job.advanceClock(50);
            job.push(rig.input, new Event("a", 2), 5);
            job.push(rig.input, new Event(7L, 3), -5);
            job.push(rig.input, new Event("c", 4), 6);
            job.push(rig.input, new Event(List.of("b"), 5), 5);
            job.push(rig.input, new Event("a", 6), 15);
            job.checkpoint(Map.of("offset", "6"));
        }
    }

    private Path copy() throws IOException {
        Path copy = folder.resolve("copy");
        try (Stream<Path> files = Files.walk(fixture)) {
            for (Path file : files.toList()) {
                Files.copy(file, copy.resolve(fixture.relativize(file)));
            }
        }
        return copy;
    }

    private Job open(Rig rig, Path copy, boolean onDisk) {
        JobOptions host = onDisk ? Rig.onDisk(folder, 1) : JobOptions.defaults();
        return rig.pipeline.start(host.withCheckpoints(CheckpointFolder.at(copy)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itOpensOnBothHosts(boolean onDisk) throws IOException {
        Rig rig = define();
        try (Job job = open(rig, copy(), onDisk)) {
            assertThat(job.position()).containsEntry("offset", "6");
            assertThat(job.stats().liveKeys()).isEqualTo(4);
            job.advanceWatermark(rig.input, -1);
            job.push(rig.input, new Event("d", 7), 5);
            job.push(rig.input, new Event("a", 8), 5);
            job.finish();
        }
        assertThat(rig.results)
                .containsExactly("7 0 [3]", "c 10 [1, 4]", "a 10 [2, 8]", "[b] 10 [5]", "d 10 [7]", "a 20 [6]");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void itsTimersOnTheClockFire(boolean onDisk) throws IOException {
        Rig rig = define();
        try (Job job = open(rig, copy(), onDisk)) {
            job.advanceClock(149);
        }
        assertThat(rig.results).containsExactly("c 10 [1, 4]");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLaterLayoutIsRefused(boolean onDisk) throws IOException {
        Path copy = copy();
        Path file = copy.resolve("checkpoint-1");
        byte[] bytes = Files.readAllBytes(file);
        String format = "\0\0\0\7rocksdb";
        int layoutAt = new String(bytes, StandardCharsets.ISO_8859_1).indexOf(format) + format.length();
        ByteBuffer changed = ByteBuffer.wrap(bytes).putInt(layoutAt, 3);
        var checksum = new CRC32C();
        checksum.update(bytes, 0, bytes.length - Integer.BYTES);
        Files.write(
                file,
                changed.putInt(bytes.length - Integer.BYTES, (int) checksum.getValue())
                        .array());

        assertThatThrownBy(() -> open(define(), copy, onDisk))
                .hasMessageContainingAll("layout 3", "Use the release that wrote it");
    }
}
