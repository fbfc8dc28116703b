package io.mullion.rocksdb;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Job;
import io.mullion.JobOptions;
import io.mullion.OpenWindow;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.codec.Codec;
import io.mullion.windows.TimeWindow;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A look at one key reads that key alone. */
class LookUpTest {
    record Card(int number) {}

    record Unused(int number) {}

    record Undeclared(int number) {}

    private static final class CountingCodec implements Codec<Card> {
        int reads;

        @Override
        public void write(Card card, DataOutput out) throws IOException {
            out.writeInt(card.number());
        }

        @Override
        public Card read(DataInput in) throws IOException {
            reads++;
            return new Card(in.readInt());
        }
    }

    @TempDir
    Path folder;

    @Test
    void aStoredKeyIsDecodedOnceAndNoOtherIs() {
        Rig rig = Rig.sums();
        CountingCodec codec = new CountingCodec();
        rig.pipeline.registerType(Card.class, codec);
        rig.pipeline.registerType(Unused.class);
        JobOptions options =
                Rig.onDisk(folder.resolve("state"), 1).withCheckpoints(CheckpointFolder.at(folder.resolve("saved")));
        try (Job job = rig.pipeline.start(options)) {
            for (int i = 0; i < 500; i++) {
                job.push(rig.input, new Event(new Card(i), 1), 10L * i);
            }
            assertLooksUp(job, codec);
            job.checkpoint(Map.of());
        }
        try (Job restored = rig.pipeline.start(options)) {
            assertLooksUp(restored, codec);
            restored.finish();
        }
        assertThat(rig.results).hasSize(500);
    }

    private static void assertLooksUp(Job job, CountingCodec codec) {
        codec.reads = 0;
        assertThat(job.openWindows(new Card(7))).extracting(OpenWindow::window).containsExactly(new TimeWindow(70, 80));
        for (Object absent :
                List.of(new Card(500), "7", new Unused(7), new Undeclared(7), new int[] {7}, new Object())) {
            assertThat(job.openWindows(absent)).as("%s", absent).isEmpty();
        }
        assertThat(codec.reads).isEqualTo(1);
    }

    @Test
    void anEqualKeyOfAnotherClassIsFound() {
        Rig rig = Rig.sums();
        rig.pipeline.registerType(Card.class);
        try (Job job = rig.pipeline.start(Rig.onDisk(folder, 1))) {
            job.push(rig.input, new Event(List.of("a", new Card(1)), 1), 0);
            job.push(rig.input, new Event("other", 1), 10);
            assertThat(job.openWindows(new ArrayList<>(List.of("a", new Card(1)))))
                    .extracting(OpenWindow::window)
                    .containsExactly(new TimeWindow(0, 10));
        }
    }
}
