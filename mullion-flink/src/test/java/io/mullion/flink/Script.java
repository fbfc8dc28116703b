package io.mullion.flink;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A source of given elements and watermarks, so that what is late does not depend on the machine's speed. */
final class Script implements Source<Event, Script.Position, Script.Position> {
    /** Gets a permit whenever a script has halted. */
    static final Semaphore HALTED = new Semaphore(0);

    private enum Action {
        ELEMENT,
        WATERMARK,
        AWAIT_CHECKPOINT
    }

    private record Step(Action action, String key, long time, long value) implements Serializable {}

    record Position(int step) implements SourceSplit {
        @Override
        public String splitId() {
            return "script";
        }
    }

    private final List<Step> steps = new ArrayList<>();
    private int halt = -1;

    /**
     * Twelve keys, out of order, with about one element in eight far behind the watermark. One of those follows each 400
     * steps, unless there are checkpoints to await.
     */
    static Script random(int elements, int perCheckpoint) {
        Random random = new Random(1);
        Script script = new Script();
        for (int now = 1; now <= elements; now++) {
            int delay = now % 350 == 1 ? 200 : random.nextInt(random.nextInt(8) == 0 ? 250 : 20);
            script.element("k" + random.nextInt(12), now - delay, random.nextInt(1000));
            if (now % 7 == 0) {
                script.watermark(now - 15);
            }
            if (now % perCheckpoint == 0) {
                script.steps.add(new Step(Action.AWAIT_CHECKPOINT, "", 0, 0));
            }
        }
        return script;
    }

    static Script random(int elements) {
        return random(elements, Integer.MAX_VALUE);
    }

    Script element(String key, long time, long value) {
        steps.add(new Step(Action.ELEMENT, key, time, value));
        return this;
    }

    Script watermark(long time) {
        steps.add(new Step(Action.WATERMARK, "", time, 0));
        return this;
    }

    /** Makes the source idle after this many steps, in place of ending. */
    Script haltAt(int step) {
        halt = step;
        return this;
    }

    KeyedStream<Event, String> keyed(StreamExecutionEnvironment env) {
        return env.fromSource(this, WatermarkStrategy.noWatermarks(), "script", TypeInformation.of(Event.class))
                .uid("script")
                .setParallelism(1)
                .keyBy(Event::key);
    }

    @Override
    public Boundedness getBoundedness() {
        return Boundedness.BOUNDED;
    }

    @Override
    public SourceReader<Event, Position> createReader(SourceReaderContext context) {
        return new Reader();
    }

    private final class Reader implements SourceReader<Event, Position> {
        private int next;
        private CompletableFuture<Void> awaited = CompletableFuture.completedFuture(null);
        private boolean halted;

        @Override
        public InputStatus pollNext(ReaderOutput<Event> output) {
            if (next == halt && !halted) {
                halted = true;
                awaited = new CompletableFuture<>();
                HALTED.release();
            }
            if (!awaited.isDone()) {
                return InputStatus.NOTHING_AVAILABLE;
            }
            if (next == steps.size()) {
                return InputStatus.END_OF_INPUT;
            }
            Step step = steps.get(next++);
            switch (step.action) {
                case ELEMENT -> output.collect(new Event(step.key, step.time, step.value), step.time);
                case WATERMARK -> output.emitWatermark(new Watermark(step.time));
                case AWAIT_CHECKPOINT -> awaited = new CompletableFuture<>();
            }
            return InputStatus.MORE_AVAILABLE;
        }

        @Override
        public List<Position> snapshotState(long checkpointId) {
            if (!halted) {
                awaited.complete(null);
            }
            return List.of(new Position(next));
        }

        @Override
        public void addSplits(List<Position> restored) {
            next = restored.get(0).step;
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
            return awaited;
        }

        @Override
        public void start() {}

        @Override
        public void notifyNoMoreSplits() {}

        @Override
        public void close() {}
    }

    /** The one reader knows its own position, so there is nothing to hand out. */
    private static final class Enumerator implements SplitEnumerator<Position, Position> {
        @Override
        public void start() {}

        @Override
        public void handleSplitRequest(int subtask, String host) {}

        @Override
        public void addSplitsBack(List<Position> splits, int subtask) {}

        @Override
        public void addReader(int subtask) {}

        @Override
        public Position snapshotState(long checkpointId) {
            return new Position(0);
        }

        @Override
        public void close() {}
    }

    @Override
    public SplitEnumerator<Position, Position> createEnumerator(SplitEnumeratorContext<Position> context) {
        return new Enumerator();
    }

    @Override
    public SplitEnumerator<Position, Position> restoreEnumerator(
            SplitEnumeratorContext<Position> context, Position state) {
        return new Enumerator();
    }

    @Override
    public SimpleVersionedSerializer<Position> getEnumeratorCheckpointSerializer() {
        return getSplitSerializer();
    }

    @Override
    public SimpleVersionedSerializer<Position> getSplitSerializer() {
        return new SimpleVersionedSerializer<>() {
            @Override
            public int getVersion() {
                return 1;
            }

            @Override
            public byte[] serialize(Position position) {
                return ByteBuffer.allocate(Integer.BYTES).putInt(position.step).array();
            }

            @Override
            public Position deserialize(int version, byte[] bytes) {
                return new Position(ByteBuffer.wrap(bytes).getInt());
            }
        };
    }
}
