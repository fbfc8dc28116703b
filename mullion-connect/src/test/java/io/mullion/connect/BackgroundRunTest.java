package io.mullion.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.checkpoint.CheckpointFolder;
import io.mullion.codec.Codec;
import io.mullion.connect.file.FileSink;
import io.mullion.time.WatermarkStrategy;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs whose keys are slow to write, so that the sources are polled many times during each checkpoint. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class BackgroundRunTest {
    private static final int KEYS = 100;
    private static final int WINDOW = 3;

    record Key(int number) {}

    @TempDir
    Path folder;

    private final List<String> calls = new ArrayList<>();

    /** Gives the numbers from 0 on. The script says how many in each poll: none to be idle, and -1 to end. */
    private final class Numbers implements Source<Integer> {
        IntFunction<Integer> script;
        ConnectorContext context;
        int next;
        int committed;

        @Override
        public void open(ConnectorContext opened) {
            context = opened;
            next = Integer.parseInt(opened.position().getOrDefault("next", "0"));
        }

        @Override
        public Status poll(Batch<Integer> batch, Duration wait) {
            int count = script.apply(next);
            for (int i = 0; i < count; i++) {
                batch.add(next++);
            }
            return count < 0 ? Status.END : count == 0 ? Status.CAUGHT_UP : Status.MORE;
        }

        @Override
        public Map<String, String> position() {
            return Map.of("next", Integer.toString(next));
        }

        @Override
        public void commit(Map<String, String> position) {
            assertThat(CheckpointFolder.newest(folder).position())
                    .containsEntry("source/in/next", position.get("next"));
            committed = Integer.parseInt(position.get("next"));
            calls.add("commit " + committed + " at " + next);
        }
    }

    /** Shows results only when they are committed, and then only those before the position. */
    private final class Transactions implements Sink<String> {
        final List<String> written = new ArrayList<>();
        final List<String> shown = new ArrayList<>();
        boolean prepared;

        @Override
        public void open(ConnectorContext context) {
            written.subList(countIn(context.position()), written.size()).clear();
            prepared = false;
        }

        private int countIn(Map<String, String> position) {
            return Integer.parseInt(position.getOrDefault("count", "0"));
        }

        @Override
        public void write(String result, long timestamp) {
            written.add(result);
        }

        @Override
        public Map<String, String> prepare() {
            assertThat(prepared).as("prepared twice").isFalse();
            prepared = true;
            return Map.of("count", Integer.toString(written.size()));
        }

        @Override
        public void commit(Map<String, String> position) {
            assertThat(CheckpointFolder.newest(folder).position())
                    .containsEntry("sink/out/count", position.get("count"));
            shown.addAll(written.subList(shown.size(), countIn(position)));
            prepared = false;
        }
    }

    private final Numbers source = new Numbers();
    private final Transactions sink = new Transactions();

    private Connect connect() {
        Pipeline pipeline = Pipeline.create();
        pipeline.registerType(Key.class, new Codec<>() {
            @Override
            public void write(Key key, DataOutput out) throws IOException {
                LockSupport.parkNanos(200_000);
                out.writeInt(key.number());
            }

            @Override
            public Key read(DataInput in) throws IOException {
                return new Key(in.readInt());
            }
        });
        Connect connect = Connect.to(pipeline).checkpointEvery(Duration.ofMillis(1));
        var sums = connect.read("in", source, WatermarkStrategy.noWatermarks())
                .keyBy(number -> new Key(number % KEYS))
                .countWindow(WINDOW)
                .aggregate(Aggregates.sumLong(number -> number))
                .map(String::valueOf);
        connect.write("out", sums, sink);
        connect.write("file", sums, FileSink.lines(folder.resolve("out"), line -> line));
        return connect;
    }

    /** The first poll gives each key an element, and outlasts the interval. */
    private static int fill() {
        LockSupport.parkNanos(5_000_000);
        return KEYS;
    }

    @Test
    void onlyWhatTheCheckpointCoversIsCommittedAndAnIdleRunGetsThere() {
        source.script = next -> next == 0 ? fill() : next == KEYS ? 1 : 0;
        connect().stopWhen(() -> source.committed > KEYS).run(Counting.in(folder));

        assertThat(calls).containsExactly("commit 100 at 101", "commit 101 at 101");
    }

    @Test
    void aStopEndsTheCheckpointAndTakesAnotherForWhatCameSince() {
        source.script = next -> next == 0 ? fill() : 1;
        connect().stopWhen(() -> source.next > KEYS).run(Counting.in(folder));

        assertThat(calls).containsExactly("commit 100 at 101", "commit 101 at 101");
    }

    @Test
    void aRequestIsMetBeforeTheNextPollThoughAnotherCheckpointIsUnderWay() {
        source.script = next -> {
            if (next == KEYS) {
                source.context.requestCheckpoint();
            }
            return next == 0 ? fill() : 1;
        };
        connect().stopWhen(() -> source.next > KEYS + 1).run(Counting.in(folder));

        assertThat(calls).containsExactly("commit 100 at 101", "commit 101 at 101", "commit 102 at 102");
    }

    @Test
    void crashesDuringCheckpointsLoseAndRepeatNothing() throws IOException {
        Random random = new Random(1);
        for (int crash = 0; crash < 12; crash++) {
            int commits = calls.size() + 1 + random.nextInt(3);
            int[] pollsLeft = {1 + random.nextInt(6)};
            source.script = next -> {
                if (calls.size() >= commits && sink.prepared && --pollsLeft[0] == 0) {
                    throw new IllegalStateException("crash");
                }
                LockSupport.parkNanos(1_000_000);
                return 7;
            };
            assertThatThrownBy(() -> connect().run(Counting.in(folder))).hasMessage("crash");
        }
        int end = (source.next / (KEYS * WINDOW) + 1) * KEYS * WINDOW;
        source.script = next -> next == end ? -1 : 1;
        connect().run(Counting.in(folder));

        // A window closes with the third of its numbers, which lie KEYS apart.
        List<String> expected = IntStream.range(0, end)
                .filter(number -> number / KEYS % WINDOW == WINDOW - 1)
                .mapToObj(number -> String.valueOf(3 * (number - KEYS)))
                .toList();
        assertThat(sink.shown).isEqualTo(expected);
        assertThat(Files.readAllLines(folder.resolve("out"))).isEqualTo(expected);
    }
}
