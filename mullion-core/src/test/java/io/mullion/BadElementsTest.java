package io.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.time.WatermarkStrategy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadElementsTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theyAreSetAsideInTheirTurnWhetherPushedSinglyOrTogether(boolean together) {
        List<String> seen = new ArrayList<>();
        var pipeline = Pipeline.create();
        var input = pipeline.input(
                "in",
                WatermarkStrategy.<String>forMonotonousTimestamps()
                        .withTimestampAssigner((text, none) -> Long.parseLong(text.substring(1))));
        var counts = input.keyBy(text -> text.startsWith("-") ? null : text.charAt(0))
                .window(TumblingEventTimeWindows.of(Duration.ofMillis(10)))
                .aggregate(Aggregates.count());
        counts.forEach(count -> seen.add("count " + count));
        counts.forEachWatermark(watermark -> seen.add("watermark " + watermark.timestamp()));
        List<String> elements = List.of("a1", "-1", "a1", "a10", "ax", "a20");
        try (Job job = pipeline.start(JobOptions.defaults()
                .withBadElements(bad ->
                        seen.add(bad.element() + " " + bad.cause().getClass().getSimpleName())))) {
            if (together) {
                job.pushAll(input, elements);
            } else {
                elements.forEach(element -> job.push(input, element));
            }
        }
        assertThat(seen)
                .containsExactly(
                        "watermark 0",
                        "-1 NullPointerException",
                        "count 2",
                        "watermark 9",
                        "ax NumberFormatException",
                        "count 1",
                        "watermark 19");
    }

    @Test
    void aFailureOfAnyOtherFunctionStillFailsTheJob() {
        var pipeline = Pipeline.create();
        Input<String> input = pipeline.input("in");
        input.keyBy(text -> text).countWindow(2).reduce((a, b) -> {
            throw new ArithmeticException("too much");
        });
        try (Job job = pipeline.start(JobOptions.defaults().withBadElements(bad -> {}))) {
            assertThatThrownBy(() -> job.pushAll(input, List.of("a", "a")))
                    .isInstanceOf(JobFailedException.class)
                    .hasMessageContaining("too much");
        }
    }
}
