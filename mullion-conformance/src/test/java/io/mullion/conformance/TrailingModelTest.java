package io.mullion.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.Input;
import io.mullion.Pipeline;
import io.mullion.TrailingResults;
import io.mullion.conformance.TrailingCase.Move;
import io.mullion.flink.Mullion;
import io.mullion.functions.OutputTag;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Trailing windows against brute force, on each host. */
class TrailingModelTest {
    private static final Move END = new Move(null, Long.MAX_VALUE, 0);

    /** These are long enough for many pages of elements. */
    @Test
    void onTheHeap() {
        for (long seed : Seeds.upTo(120)) {
            play(seed, seed % 3 == 0 ? 1200 : 200, Platform.HEAP, Integer.MAX_VALUE);
        }
    }

    @Test
    void rereadAroundEachCall() {
        for (long seed : Seeds.upTo(150)) {
            play(seed + 1000, 120, Platform.REREADING, Integer.MAX_VALUE);
        }
    }

    @Test
    void restoredAfterEachStep() {
        for (long seed : Seeds.upTo(20)) {
            play(seed + 2000, 30, Platform.HEAP, 1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void onDiskAndRestoredAfterEachStep(OnDisk hosts) {
        for (long seed : Seeds.upTo(2)) {
            play(hosts.own(seed) + 3000, 16, hosts, 1);
            play(hosts.own(seed) + 4000, 400, hosts, 150);
        }
    }

    private static void play(long seed, int steps, HostChoice hosts, int restoreEvery) {
        var scenario = new TrailingCase(seed, steps);
        var random = new Random(seed);
        List<String> seen = new ArrayList<>();
        var late = new OutputTag<Element>("late") {};
        var pipeline = Pipeline.create();
        Input<Element> input = pipeline.input("in");
        TrailingResults<Element, String, Long> results = input.withCodec(new ElementCodec())
                .keyBy(Element::key)
                .trailing(scenario.windows)
                .sideOutputLateData(late)
                .aggregate(scenario.aggregate());
        results.forEach(result -> seen.add(TrailingCase.describe(result)));
        results.getSideOutput(late).forEach(element -> seen.add(TrailingCase.describeLate(element)));
        try (var restartable = new RestartableJob(pipeline, hosts, false, restoreEvery < steps)) {
            int step = 0;
            for (Move move : withEnd(scenario)) {
                String where = "seed " + seed + ", step " + step + ", " + move + " of " + scenario;
                if (move.key() == null) {
                    restartable.job().advanceWatermark(input, move.time());
                } else {
                    restartable.job().push(input, new Element(move.key(), move.value()), move.time());
                }
                assertThat(TrailingCase.withKeysSorted(seen)).as(where).isEqualTo(scenario.expect(move));
                seen.clear();
                if (++step % restoreEvery == 0) {
                    restartable.restore();
                }
                if (move.key() != null) {
                    long time = move.time() + random.nextInt(9) - 4;
                    assertThat(restartable.job().trailingValues(results, "k0", time))
                            .as("a look at %d after %s", time, where)
                            .isEqualTo(scenario.expectLook("k0", time));
                }
                assertThat(restartable.job().stats().liveKeys())
                        .as(where)
                        .isLessThanOrEqualTo(move.equals(END) ? 0 : scenario.mostLiveKeys());
            }
        }
    }

    private static List<Move> withEnd(TrailingCase scenario) {
        return Stream.concat(scenario.moves.stream(), Stream.of(END)).toList();
    }

    @Test
    void insideFlinkAndRestoredAfterEachStep() throws Exception {
        for (long seed : Seeds.upTo(10)) {
            playOnFlink(seed + 5000, 16, 1);
            playOnFlink(seed + 6000, 400, 170);
        }
    }

    private static final org.apache.flink.util.OutputTag<Element> LATE =
            new org.apache.flink.util.OutputTag<>("late", Types.GENERIC(Element.class));

    private static void playOnFlink(long seed, int steps, int restoreEvery) throws Exception {
        var scenario = new TrailingCase(seed, steps);
        var harness = open(scenario, null);
        int step = 0;
        for (Move move : withEnd(scenario)) {
            List<String> seen = new ArrayList<>();
            if (move.key() == null) {
                harness.processWatermark(move.time());
            } else {
                var reused = new Element(move.key(), move.value());
                harness.processElement(reused, move.time());
                reused.add(1);
            }
            for (var late = harness.getSideOutput(LATE); late != null && !late.isEmpty(); ) {
                seen.add(TrailingCase.describeLate(late.remove().getValue()));
            }
            for (var record : harness.extractOutputStreamRecords()) {
                assertThat(record.getValue()).startsWith(record.getTimestamp() + " ");
                seen.add(record.getValue());
            }
            harness.getOutput().clear();
            assertThat(TrailingCase.withKeysSorted(seen))
                    .as("seed %d, step %d, %s of %s", seed, step, move, scenario)
                    .isEqualTo(scenario.expect(move));
            if (++step % restoreEvery == 0 && !move.equals(END)) {
                OperatorSubtaskState state = harness.snapshot(step, step);
                harness.close();
                harness = open(scenario, state);
            }
        }
        harness.close();
    }

    @SuppressWarnings("unchecked")
    private static KeyedOneInputStreamOperatorTestHarness<String, Element, String> open(
            TrailingCase scenario, OperatorSubtaskState state) throws Exception {
        var keyed =
                new StreamExecutionEnvironment().fromData(new Element("", 0)).keyBy(Element::key);
        var results = Mullion.on(keyed)
                .trailing(scenario.windows)
                .sideOutputLateData(LATE)
                .aggregate(scenario.aggregate(), TrailingCase::describe);
        assertThat(results.getType()).isEqualTo(Types.STRING);
        var harness = new KeyedOneInputStreamOperatorTestHarness<>(
                ((OneInputTransformation<Element, String>) results.getTransformation()).getOperator(),
                Element::key,
                Types.STRING);
        harness.getExecutionConfig().enableObjectReuse();
        if (state != null) {
            harness.initializeState(state);
        }
        harness.open();
        return harness;
    }
}
