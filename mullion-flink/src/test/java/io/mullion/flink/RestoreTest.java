package io.mullion.flink;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.SlidingEventTimeWindows;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.codec.StoredId;
import io.mullion.flink.Functions.Show;
import io.mullion.flink.Functions.Sum;
import io.mullion.flink.Harness.Windows;
import io.mullion.triggers.Trigger;
import io.mullion.triggers.TriggerResult;
import io.mullion.triggers.WindowEndTrigger;
import io.mullion.windows.Window;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.runtime.state.hashmap.HashMapStateBackend;
import org.apache.flink.runtime.state.memory.MemCheckpointStreamFactory;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.util.AbstractStreamOperatorTestHarness;
import org.apache.flink.util.concurrent.FutureUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestoreTest {
    private static final String HEAP = "hashmap";

    private static DataStream<String> sums(KeyedStream<Event, String> keyed) {
        return Mullion.on(keyed)
                .window(TumblingEventTimeWindows.of(ofMillis(10)))
                .aggregate(new Sum(), new Show<>());
    }

    private static OperatorSubtaskState stateOf(String backend, Windows windows) throws Exception {
        try (Harness harness = new Harness(backend, windows).open()) {
            return harness.element("a", 1, 1).snapshot();
        }
    }

    private static void assertRefused(Windows before, Windows after, String difference) throws Exception {
        OperatorSubtaskState state = stateOf(HEAP, before);
        try (Harness harness = new Harness(HEAP, after)) {
            assertThatThrownBy(() -> harness.restore(state))
                    .hasMessageContainingAll("another window definition", difference, "new uid");
        }
    }

    @Test
    void anotherSizeIsRefused() throws Exception {
        assertRefused(
                RestoreTest::sums,
                keyed -> Mullion.on(keyed)
                        .window(TumblingEventTimeWindows.of(ofMillis(20)))
                        .aggregate(new Sum()),
                "TumblingEventTimeWindows(10ms), but this definition's is TumblingEventTimeWindows(20ms)");
    }

    @Test
    void aBrokenPromiseIsRefused() throws Exception {
        var sliding = SlidingEventTimeWindows.of(ofMillis(10), ofMillis(5));
        assertRefused(
                keyed -> Mullion.on(keyed).window(sliding).aggregate(Mullion.combinable(new Sum())),
                keyed -> Mullion.on(keyed).window(sliding).aggregate(new Sum()),
                "not Combinable");
    }

    @Test
    void anotherAccumulatorIsRefused() throws Exception {
        var tumbling = TumblingEventTimeWindows.of(ofMillis(10));
        Windows array = keyed -> Mullion.on(keyed).window(tumbling).aggregate(new ArraySum());
        Windows sum = keyed -> Mullion.on(keyed).window(tumbling).aggregate(Aggregates.sumLong(Event::value));
        Windows max = keyed -> Mullion.on(keyed).window(tumbling).aggregate(Aggregates.maxLong(Event::value));

        assertRefused(RestoreTest::sums, array, "cannot migrate its accumulators");
        assertRefused(sum, max, "its accumulator is sumLong(), but this definition's is maxLong()");
        assertRefused(sum, array, "its accumulator is sumLong(), but this definition's is a user's");
        assertRefused(array, sum, "its accumulator is a user's");
    }

    /** Its accumulator has the class of a built-in sum's. */
    private static final class ArraySum implements AggregateFunction<Event, long[], Long> {
        @Override
        public long[] createAccumulator() {
            return new long[1];
        }

        @Override
        public long[] add(Event event, long[] sum) {
            return new long[] {sum[0] + event.value()};
        }

        @Override
        public Long getResult(long[] sum) {
            return sum[0];
        }

        @Override
        public long[] merge(long[] a, long[] b) {
            return new long[] {a[0] + b[0]};
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {HEAP, "rocksdb"})
    void theStateOfFlinksOwnWindowsIsRefused(String backend) throws Exception {
        for (FlinksWindows.Kind kind : FlinksWindows.Kind.values()) {
            OperatorSubtaskState state = stateOf(backend, keyed -> FlinksWindows.of(kind, keyed));
            try (Harness harness = new Harness(backend, keyed -> MullionsWindows.of(kind, keyed, 1))) {
                assertThatThrownBy(() -> harness.restore(state), "%s", kind)
                        .hasMessageContainingAll("Flink's own operator", "new uid")
                        .hasNoCause();
            }
        }
    }

    @Test
    void aFailingBackEndIsNotTakenForFlinksOwnWindows() throws Exception {
        try (Harness harness = new Harness(HEAP, RestoreTest::sums)) {
            harness.flink.setStateBackend(withoutRoom(StateBackend.class, new HashMapStateBackend()));
            assertThatThrownBy(harness::open).hasMessage("The disk is full");
        }
    }

    /** Returns a back end that cannot create keyed state. */
    private static <B> B withoutRoom(Class<B> type, Object backend) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                    if (method.getName().equals("getPartitionedState")) {
                        throw new IOException("The disk is full");
                    }
                    Object result = method.invoke(backend, arguments);
                    return result instanceof CheckpointableKeyedStateBackend
                            ? withoutRoom(CheckpointableKeyedStateBackend.class, result)
                            : result;
                }));
    }

    @Test
    void changesDuringAnAsynchronousSnapshotStayOutOfIt() throws Exception {
        Windows buffers = keyed -> Mullion.on(keyed)
                .window(TumblingEventTimeWindows.of(ofMillis(10)))
                .process(new Show<>());
        assertThat(resultsOfSlowSnapshot(RestoreTest::sums)).containsExactlyInAnyOrder("a 0..10 [3]", "b 0..10 [4]");
        assertThat(resultsOfSlowSnapshot(buffers)).containsExactlyInAnyOrder("a 0..10 [1, 2]", "b 0..10 [4]");
    }

    private static List<Object> resultsOfSlowSnapshot(Windows windows) throws Exception {
        OperatorSubtaskState state;
        try (Harness harness = new Harness(HEAP, windows).open()) {
            harness.element("a", 1, 1).element("a", 2, 2).element("b", 3, 4);
            var options = CheckpointOptions.forCheckpointWithDefaultLocation();
            var streams = new MemCheckpointStreamFactory(1 << 20);
            var futures = harness.flink.getOperator().snapshotState(1, 1, options, streams);

            harness.element("a", 4, 8).element("c", 5, 16).watermark(9).element("b", 11, 32);
            harness.flink.snapshot(2, 2);
            state = OperatorSubtaskState.builder()
                    .setManagedKeyedState(FutureUtils.runIfNotDoneAndGet(futures.getKeyedStateManagedFuture())
                            .getJobManagerOwnedSnapshot())
                    .setManagedOperatorState(FutureUtils.runIfNotDoneAndGet(futures.getOperatorStateManagedFuture())
                            .getJobManagerOwnedSnapshot())
                    .build();
        }
        try (Harness harness = new Harness(HEAP, windows).restore(state)) {
            return harness.watermark(100).results();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void eachKeyKeepsTheWatermarkOfItsOldSubtask(int parallelism) throws Exception {
        List<String> keys = IntStream.range(0, 30).mapToObj(i -> "k" + i).toList();
        OperatorSubtaskState[] states = new OperatorSubtaskState[2];
        for (int index = 0; index < 2; index++) {
            try (Harness harness = subtask(index, 2).open()) {
                for (String key : keysOf(keys, index, 2)) {
                    harness.element(key, 1, 1);
                }
                // Only the first subtask has fired, and has forgotten its keys.
                states[index] = harness.watermark(index == 0 ? 9 : 5).snapshot();
            }
        }

        // A second checkpoint, before any watermark has come, must pass the old ones on.
        OperatorSubtaskState[] rescaled = new OperatorSubtaskState[parallelism];
        for (int index = 0; index < parallelism; index++) {
            try (Harness harness = subtask(index, parallelism).restore(share(states, index, parallelism))) {
                rescaled[index] = harness.snapshot();
            }
        }
        List<Object> results = new ArrayList<>();
        for (int index = 0; index < parallelism; index++) {
            try (Harness harness = subtask(index, parallelism).restore(share(rescaled, index, parallelism))) {
                for (String key : keysOf(keys, index, parallelism)) {
                    harness.watermark(3).element(key, 7, 2);
                }
                results.addAll(harness.watermark(9).results());
            }
        }
        assertThat(results)
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(keysOf(keys, 1, 2).stream()
                        .map(key -> key + " 0..10 [3]")
                        .toList());
    }

    private static Harness subtask(int index, int parallelism) throws Exception {
        return new Harness(HEAP, RestoreTest::sums, index, parallelism, RestoreTest.class.getClassLoader());
    }

    private static List<String> keysOf(List<String> keys, int index, int parallelism) {
        return keys.stream()
                .filter(key -> KeyGroupRangeAssignment.assignKeyToParallelOperator(key, Harness.KEY_GROUPS, parallelism)
                        == index)
                .toList();
    }

    private static OperatorSubtaskState share(OperatorSubtaskState[] states, int index, int parallelism)
            throws Exception {
        return AbstractStreamOperatorTestHarness.repartitionOperatorState(
                AbstractStreamOperatorTestHarness.repackageState(states),
                Harness.KEY_GROUPS,
                states.length,
                parallelism,
                index);
    }

    @Test
    void earlyFiringsGoOnFromASavepointOfTheGeneralAlgorithm() throws Exception {
        var early = WindowEndTrigger.inEventTime().withEarlyFirings(ofMillis(4));
        OperatorSubtaskState state;
        try (Harness harness = new Harness(HEAP, slidingSums(new Disguised(early))).open()) {
            state = harness.element("a", 1, 1).element("a", 6, 2).snapshot();
        }
        try (Harness harness = new Harness(HEAP, slidingSums(early)).restore(state)) {
            assertThat(harness.watermark(3).results()).containsExactly("a -5..5 [1]", "a 0..10 [3]");
            state = harness.snapshot();
        }
        try (Harness harness = new Harness(HEAP, slidingSums(early)).restore(state)) {
            assertThat(harness.watermark(7).results()).containsExactly("a -5..5 [1]", "a 5..15 [2]");
        }
    }

    private static Windows slidingSums(Trigger<Object, Window> trigger) {
        return keyed -> Mullion.on(keyed)
                .window(SlidingEventTimeWindows.of(ofMillis(10), ofMillis(5)))
                .trigger(trigger)
                .aggregate(Aggregates.sumLong(Event::value), new Show<>());
    }

    /** Stores what its trigger stores, but on the general algorithm, since the planner does not know it. */
    private static final class Disguised extends Trigger<Object, Window> {
        private final WindowEndTrigger trigger;

        Disguised(WindowEndTrigger trigger) {
            this.trigger = trigger;
        }

        @Override
        public TriggerResult onElement(Object element, long time, Window window, TriggerContext context)
                throws Exception {
            return trigger.onElement(element, time, window, context);
        }

        @Override
        public TriggerResult onEventTime(long time, Window window, TriggerContext context) throws Exception {
            return trigger.onEventTime(time, window, context);
        }

        @Override
        public TriggerResult onProcessingTime(long time, Window window, TriggerContext context) throws Exception {
            return trigger.onProcessingTime(time, window, context);
        }

        @Override
        public void clear(Window window, TriggerContext context) throws Exception {
            trigger.clear(window, context);
        }

        @Override
        public StoredId getStoredId() {
            return trigger.getStoredId();
        }
    }

    @Test
    void aDrainedJobTakesNewElements() throws Exception {
        OperatorSubtaskState state;
        try (Harness harness = new Harness(HEAP, RestoreTest::sums).open()) {
            harness.element("a", 1, 1).watermark(9).watermark(Long.MAX_VALUE);
            harness.flink.getOperator().finish();
            state = harness.snapshot();
        }
        try (Harness harness = new Harness(HEAP, RestoreTest::sums).restore(state)) {
            harness.element("a", 2, 2).element("a", 12, 4).watermark(19);
            assertThat(harness.results()).containsExactly("a 10..20 [4]");
        }
    }
}
