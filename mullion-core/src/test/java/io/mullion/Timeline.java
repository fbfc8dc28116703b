package io.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.mullion.aggregates.Aggregates;
import io.mullion.functions.AggregateFunction;
import io.mullion.process.WindowFunction;
import io.mullion.windows.TimeWindow;
import io.mullion.windows.Timing;
import io.mullion.windows.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * Plays a script on the planned and on the general algorithm at once. Each step's results must be asserted before the
 * next step, so that a stray one fails the test. A result reads {@code a [0,10) 3}, or {@code a 3} in a global window.
 */
final class Timeline {
    private final Input<Event> input;
    private final List<Job> jobs;
    private final List<List<String>> pending = List.of(new ArrayList<>(), new ArrayList<>());
    private final List<Timing> timings = new ArrayList<>();
    private int current;

    private Timeline(Function<KeyedStream<Event, String>, WindowResults<?, ?, ?>> definition) {
        Pipeline pipeline = Pipeline.create();
        input = pipeline.input("events");
        definition.apply(input.keyBy(Event::key)).forEachFiring(firing -> {
            String window = firing.window() instanceof TimeWindow w ? " [" + w.getStart() + "," + w.getEnd() + ")" : "";
            pending.get(current).add(firing.key() + window + " " + firing.value());
            timings.add(firing.timing());
        });
        jobs = List.of(pipeline.start(), pipeline.start(JobOptions.defaults().withGeneralAlgorithm()));
    }

    static Timeline of(Function<KeyedStream<Event, String>, WindowResults<?, ?, ?>> definition) {
        return new Timeline(definition);
    }

    static Duration ms(long millis) {
        return Duration.ofMillis(millis);
    }

    private Timeline step(Consumer<Job> action) {
        emits();
        timings.clear();
        for (current = 0; current < jobs.size(); current++) {
            action.accept(jobs.get(current));
        }
        return this;
    }

    Timeline element(String key, long timestamp, long value) {
        return step(job -> job.push(input, new Event(key, value), timestamp));
    }

    Timeline untimed(String key, long value) {
        return step(job -> job.push(input, new Event(key, value)));
    }

    Timeline watermark(long watermark) {
        return step(job -> job.advanceWatermark(input, watermark));
    }

    Timeline clock(long now) {
        return step(job -> job.advanceClock(now));
    }

    Timeline finish() {
        return step(Job::finish);
    }

    Timeline emits(String... results) {
        for (List<String> emitted : pending) {
            assertThat(emitted).containsExactly(results);
            emitted.clear();
        }
        return this;
    }

    Timeline emits(Timing timing, String... results) {
        assertThat(timings).containsOnly(timing);
        return emits(results);
    }

    Timeline has(ToLongFunction<JobStats> count, long expected) {
        jobs.forEach(job -> assertThat(count.applyAsLong(job.stats())).isEqualTo(expected));
        return this;
    }

    WindowPlan plan() {
        return jobs.get(0).plans().get(0);
    }

    /** Pushes an element that must fail both jobs, and returns the planned one's exception. */
    JobFailedException failsAt(String key, long timestamp, long value) {
        return fails(job -> job.push(input, new Event(key, value), timestamp));
    }

    JobFailedException failsAtWatermark(long watermark) {
        return fails(job -> job.advanceWatermark(input, watermark));
    }

    private JobFailedException fails(Consumer<Job> action) {
        List<Throwable> thrown = new ArrayList<>();
        step(job -> thrown.add(catchThrowable(() -> action.accept(job))));
        assertThat(thrown).hasOnlyElementsOfType(JobFailedException.class).doesNotContainNull();
        assertThat(thrown.get(1).getMessage()).isEqualTo(thrown.get(0).getMessage());
        return (JobFailedException) thrown.get(0);
    }

    /** Lists the values of a window's elements. */
    static <W extends Window> WindowFunction<Event, List<Long>, String, W> values() {
        return (key, window, elements, out) -> {
            List<Long> values = new ArrayList<>();
            elements.forEach(event -> values.add(event.value()));
            out.collect(values);
        };
    }

    static AggregateFunction<Event, ?, Long> sum() {
        return Aggregates.sumLong(Event::value);
    }
}
