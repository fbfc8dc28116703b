package io.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.mullion.DataStream;
import io.mullion.Job;
import io.mullion.JobFailedException;
import io.mullion.KeyedStream;
import io.mullion.Pipeline;
import io.mullion.WindowPlan;
import io.mullion.WindowResults;
import io.mullion.aggregates.Aggregates;
import io.mullion.functions.AggregateFunction;
import io.mullion.process.WindowFunction;
import io.mullion.testkit.Timeline;
import io.mullion.windows.GlobalWindow;
import io.mullion.windows.Window;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Short names for the tests in this package, which test the core and are here because they need the kit. */
final class Fixtures {
    static final GlobalWindow GLOBAL = GlobalWindow.get();

    private Fixtures() {}

    static <K, R> Timeline<Event, K, R> timeline(
            Function<KeyedStream<Event, String>, WindowResults<R, K, ?>> definition) {
        return Timeline.of((DataStream<Event> events) -> definition.apply(events.keyBy(Event::key)));
    }

    static WindowPlan plan(Function<KeyedStream<Event, String>, ? extends WindowResults<?, ?, ?>> definition) {
        Pipeline pipeline = Pipeline.create();
        var unused = definition.apply(pipeline.<Event>input("events").keyBy(Event::key));
        try (Job job = pipeline.start()) {
            return job.plans().get(0);
        }
    }

    /** Verifies a timeline whose last step fails, and gives each run's exception to the check. All must read alike. */
    static void failsAlike(Timeline<?, ?, ?> timeline, Consumer<JobFailedException> check) {
        List<String> messages = new ArrayList<>();
        timeline.fails(check.andThen(failure -> messages.add(failure.getMessage())))
                .verify();
        assertThat(messages).hasSize(4).containsOnly(messages.get(0));
    }

    static void failsWith(Timeline<?, ?, ?> timeline, String... words) {
        failsAlike(timeline, failure -> assertThat(failure).hasMessageContainingAll(words));
    }

    static Duration ms(long millis) {
        return Duration.ofMillis(millis);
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
