package io.mullion.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.PendingCheckpoint;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.codec.Codec;
import io.mullion.state.CheckpointException;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckpointsTest {
    @TempDir
    Path folder;

    private final Rig rig = Rig.buffers();

    private JobOptions withCheckpoints(JobOptions options) {
        return options.withCheckpoints(CheckpointFolder.at(folder, 1));
    }

    private Job start() {
        return rig.pipeline.start(withCheckpoints(Rig.onDisk(folder, 1L << 30)));
    }

    private List<Path> attachments() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("attachments"))) {
            return files.sorted().toList();
        }
    }

    /** A changed key is in its first checkpoint as a write, and in the files of the next. */
    private static void checkpointIntoFiles(Job job) {
        job.checkpoint(Map.of());
        job.checkpoint(Map.of());
    }

    @Test
    void unchangedFilesAreNotCopiedAgainEvenAfterARestore() throws IOException {
        List<Path> first;
        try (Job job = start()) {
            job.push(rig.input, new Event("a", 1), 0);
            checkpointIntoFiles(job);
            first = attachments();
            assertThat(first).as("keys, timers and logs").hasSize(3);
            job.checkpoint(Map.of());
            assertThat(attachments()).isEqualTo(first);
        }
        try (Job job = start()) {
            job.checkpoint(Map.of());
            assertThat(attachments()).isEqualTo(first);
            job.push(rig.input, new Event("a", 2), 0);
            checkpointIntoFiles(job);
            assertThat(attachments())
                    .as("no timer has changed")
                    .containsAll(first)
                    .hasSize(5);
        }
        start().finish();
        assertThat(rig.results).containsExactly("a 10 [1, 2]");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMissingOrAlteredFileIsReportedOnBothHosts(boolean missing) throws IOException {
        try (Job job = start()) {
            job.push(rig.input, new Event("a", 1), 0);
            checkpointIntoFiles(job);
        }
        Path file = attachments().get(1);
        byte[] bytes = Files.readAllBytes(file);
        bytes[3] ^= 1;
        Files.write(file, bytes);
        if (missing) {
            Files.delete(file);
        }
        for (JobOptions host : List.of(Rig.onDisk(folder, 1), JobOptions.defaults())) {
            assertThatThrownBy(() -> rig.pipeline.start(withCheckpoints(host)))
                    .isInstanceOf(CheckpointException.class)
                    .hasMessageContaining(file + (missing ? " is missing" : " is cut short or altered"));
        }
    }

    /** Each checkpoint adds tables, so compactions run while later ones are taken, and must delete none that they need. */
    @Test
    void everyCheckpointIsWholeWhileTablesAreCompacted() throws IOException {
        Rig sums = Rig.sums();
        try (Job job = sums.pipeline.start(withCheckpoints(Rig.onDisk(folder, 1L << 30)))) {
            for (int round = 1; round <= 20; round++) {
                job.push(sums.input, new Event("a", 1), 0);
                job.checkpoint(Map.of());
                sums.pipeline
                        .start(JobOptions.defaults().withCheckpoints(CheckpointFolder.readOnly(folder)))
                        .finish();
                assertThat(sums.results).hasSize(round).endsWith("a 10 " + round);
            }
            assertThat(attachments()).as("compacted").hasSizeLessThan(20);
        }
    }

    /** The later elements fill several write buffers, which RocksDB flushes before the checkpoint has had a step. */
    @Test
    void laterWritesStayOutOfACheckpointThatGetsNoStep() {
        String text = "x".repeat(10_000);
        try (Job job = rig.pipeline.start(withCheckpoints(Rig.onDisk(folder, 1)))) {
            job.push(rig.input, new Event("a", 1), 0);
            job.push(rig.input, new Event("b", 2), 0);
            PendingCheckpoint pending = job.beginCheckpoint(Map.of(), Runnable::run);
            for (int i = 0; i < 4_000; i++) {
                job.push(rig.input, new Event(i % 2 == 0 ? "a" : "b", 0, text), 0);
            }
            pending.finish();
        }
        start().finish();

        assertThat(rig.results).containsExactly("a 10 [1]", "b 10 [2]");
    }

    @Test
    void aKeyThatCannotBeWrittenBeforeItChangesEndsTheCheckpointAndNotTheJob() {
        Failing codec = new Failing();
        rig.pipeline.registerType(Name.class, codec);
        try (Job job = start()) {
            job.push(rig.input, new Event(new Name("a"), 1), 0);
            PendingCheckpoint pending = job.beginCheckpoint(Map.of(), Runnable::run);
            codec.failures = 1;
            job.push(rig.input, new Event(new Name("a"), 2), 0);

            assertThatThrownBy(pending::finish)
                    .isInstanceOf(CheckpointException.class)
                    .hasMessageContaining("not now");
            job.checkpoint(Map.of());
        }
        start().finish();

        assertThat(rig.results).containsExactly("Name[text=a] 10 [1, 2]");
    }

    record Name(String text) {}

    /** Fails so many times at once, and again after so many writes. */
    static final class Failing implements Codec<Name> {
        int failures;
        int writesLeft = Integer.MAX_VALUE;

        @Override
        public void write(Name name, DataOutput out) throws IOException {
            if (failures-- > 0 || writesLeft-- <= 0) {
                throw new IOException("not now");
            }
            out.writeUTF(name.text);
        }

        @Override
        public Name read(DataInput in) throws IOException {
            return new Name(in.readUTF());
        }
    }

    /** A key is encoded three times as it is written: in its record, as its identity, and in its timer. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void aCheckpointThatFailsPartWayChangesNoAnswer(int writes) {
        Failing codec = new Failing();
        rig.pipeline.registerType(Name.class, codec);
        try (Job job = start()) {
            job.push(rig.input, new Event(new Name("b"), 1), 0);
            job.push(rig.input, new Event(new Name("a"), 2), 0);
            codec.writesLeft = writes;
            assertThatThrownBy(() -> job.checkpoint(Map.of())).hasMessageContaining("not now");
            codec.writesLeft = Integer.MAX_VALUE;
            job.push(rig.input, new Event(new Name("b"), 3), 0);
            job.checkpoint(Map.of());
            job.finish();
        }
        start().finish();
        String b = "Name[text=b] 10 [1, 3]";
        String a = "Name[text=a] 10 [2]";
        assertThat(rig.results).containsExactly(b, a, b, a);
    }
}
