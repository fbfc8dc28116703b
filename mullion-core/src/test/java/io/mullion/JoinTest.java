package io.mullion;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.evictors.CountEvictor;
import io.mullion.process.OpenContext;
import io.mullion.process.RichJoinFunction;
import io.mullion.state.ValueState;
import io.mullion.state.ValueStateDescriptor;
import io.mullion.windows.TimeWindow;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JoinTest {
    private final Pipeline pipeline = Pipeline.create();
    private final Input<String> left = pipeline.input("left");
    private final Input<String> right = pipeline.input("right");
    private final List<String> seen = new ArrayList<>();

    private static JoinedStreams<String, String, Character, TimeWindow> byInitial(
            JoinedStreams<String, String, ?, ?> join) {
        return join.where(word -> word.charAt(0))
                .equalTo(word -> word.charAt(0))
                .window(TumblingEventTimeWindows.of(ofMillis(10)));
    }

    private void run(DataStream<String> results, List<String> lefts, List<String> rights) {
        results.forEach(seen::add);
        try (Job job = pipeline.start()) {
            lefts.forEach(word -> job.push(left, word, 1));
            rights.forEach(word -> job.push(right, word, 1));
            job.finish();
        }
    }

    @Test
    void aRichFunctionIsOpenedHasKeyedStateAndSeesTheFirstStreamInTheOuterLoop() {
        var numbering = new RichJoinFunction<String, String, String>() {
            private ValueState<Integer> count;

            @Override
            public void open(OpenContext context) {
                count = getRuntimeContext().getState(new ValueStateDescriptor<>("count", Integer.class));
            }

            @Override
            public String join(String first, String second) throws Exception {
                count.update(count.value() == null ? 1 : count.value() + 1);
                return first + second + "#" + count.value();
            }

            @Override
            public void close() {
                seen.add("closed");
            }
        };
        run(byInitial(left.join(right)).apply(numbering), List.of("a1", "a2", "b1"), List.of("a3", "a4", "b2"));
        assertThat(seen).containsExactly("a1a3#1", "a1a4#2", "a2a3#3", "a2a4#4", "b1b2#1", "closed");
    }

    @Test
    void aStreamJoinsItself() {
        run(byInitial(left.join(left)).apply((a, b) -> a + b), List.of("a1", "a2"), List.of());
        assertThat(seen).containsExactly("a1a1", "a1a2", "a2a1", "a2a2");
    }

    @Test
    void anOuterJoinOfNothingGivesNothing() {
        var emptied = byInitial(left.fullOuterJoin(right)).evictor(CountEvictor.of(0));
        run(emptied.apply((a, b) -> a + b), List.of("a1"), List.of("b1"));
        assertThat(seen).isEmpty();
    }

    @Test
    void namesTheCureForMisuse() {
        assertThatThrownBy(() -> left.coGroup(right).window(TumblingEventTimeWindows.of(ofMillis(10))))
                .hasMessageContaining("Call where, equalTo and window");
        assertThatThrownBy(() -> run(byInitial(left.join(right)).apply((a, b) -> null), List.of("a"), List.of("a")))
                .hasStackTraceContaining("use a FlatJoinFunction");
    }
}
