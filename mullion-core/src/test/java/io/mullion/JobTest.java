package io.mullion;

import static io.mullion.Fixtures.ms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.functions.Collector;
import io.mullion.process.Configuration;
import io.mullion.process.RichWindowFunction;
import io.mullion.windows.GlobalWindow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class JobTest {
    private final Pipeline pipeline = Pipeline.create();
    private final Input<Event> input = pipeline.input("events");
    private final Event event = new Event("a", 1);

    @Test
    void failedJobRefusesInput() {
        input.forEach(e -> {
            throw new IOException("full");
        });
        Job job = pipeline.start();
        Throwable failure = catchThrowable(() -> job.push(input, event));
        assertThat(failure).isInstanceOf(JobFailedException.class);
        assertThatThrownBy(() -> job.push(input, event))
                .isInstanceOf(IllegalStateException.class)
                .hasCause(failure);
        assertThatThrownBy(job::finish).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void errorAlsoFailsTheJob() {
        input.forEach(e -> {
            throw new StackOverflowError();
        });
        Job job = pipeline.start();
        assertThatThrownBy(() -> job.push(input, event)).isInstanceOf(StackOverflowError.class);
        assertThatThrownBy(() -> job.advanceClock(1)).hasMessageContaining("has failed");
    }

    @Test
    void finishedJobRefusesInput() {
        Job job = pipeline.start();
        job.finish();
        job.close();
        assertThatThrownBy(() -> job.push(input, event)).hasMessageContaining("has ended");
    }

    @Test
    void callFromACallbackIsAnError() {
        Job[] job = new Job[1];
        input.forEach(e -> job[0].push(input, e));
        job[0] = pipeline.start();
        assertThatThrownBy(() -> job[0].push(input, event))
                .hasCauseInstanceOf(IllegalStateException.class)
                .hasMessageContaining("own callbacks");
        assertThat(job[0].stats().elements()).isEqualTo(1);
    }

    @Test
    void callFromASecondThreadIsAnErrorThatLeavesTheJobWhole() {
        Job[] job = new Job[1];
        List<Throwable> intruders = new ArrayList<>();
        input.forEach(e ->
                intruders.add(CompletableFuture.supplyAsync(() -> catchThrowable(() -> job[0].push(input, e)))
                        .get()));
        job[0] = pipeline.start();
        job[0].push(input, event);
        job[0].push(input, event);
        assertThat(intruders).hasSize(2).allSatisfy(e -> assertThat(e).hasMessageContaining("another thread"));
        assertThat(job[0].stats().elements()).isEqualTo(2);
    }

    @Test
    void racingThreadsLoseOnlyTheElementsThatWereRefused() throws Exception {
        for (int round = 0; round < 20; round++) {
            Pipeline racing = Pipeline.create();
            Input<Long> numbers = racing.input("numbers");
            long[] counted = {0};
            numbers.keyBy(n -> n % 100)
                    .window(TumblingEventTimeWindows.of(ms(10)))
                    .aggregate(Aggregates.count())
                    .forEach(count -> counted[0] += count);
            Job job = racing.start();
            AtomicLong accepted = new AtomicLong();
            Runnable producer = () -> {
                for (long n = 0; n < 5_000; n++) {
                    try {
                        job.push(numbers, n, n);
                        accepted.incrementAndGet();
                    } catch (IllegalStateException refused) {
                        assertThat(refused).hasMessageContaining("another thread");
                    }
                }
            };
            CompletableFuture<Void> other = CompletableFuture.runAsync(producer);
            producer.run();
            other.get();
            job.finish();
            assertThat(counted[0]).isEqualTo(accepted.get());
        }
    }

    private static final class Logged extends RichWindowFunction<Event, String, String, GlobalWindow> {
        private final List<String> log;
        private final String name;

        Logged(List<String> log, String name) {
            this.log = log;
            this.name = name;
        }

        @Override
        public void open(Configuration parameters) throws IOException {
            if (name.equals("broken")) {
                throw new IOException("no connection");
            }
            log.add("open " + name);
        }

        @Override
        public void apply(String key, GlobalWindow window, Iterable<Event> input, Collector<String> out) {
            log.add("apply " + name);
        }

        @Override
        public void close() {
            log.add("close " + name);
        }
    }

    @Test
    void richFunctionsAreOpenedAndClosedOnce() {
        List<String> log = new ArrayList<>();
        input.keyBy(Event::key).countWindow(1).apply(new Logged(log, "f"));
        try (Job job = pipeline.start()) {
            job.push(input, event);
            job.finish();
        }
        assertThat(log).containsExactly("open f", "apply f", "close f");
    }

    @Test
    void failureToOpenClosesWhatWasOpened() {
        List<String> log = new ArrayList<>();
        input.keyBy(Event::key).countWindow(1).apply(new Logged(log, "broken"));
        input.keyBy(Event::key).countWindow(1).apply(new Logged(log, "f"));
        assertThatThrownBy(pipeline::start)
                .isInstanceOf(JobFailedException.class)
                .hasMessageContaining("no connection");
        assertThat(log).containsExactly("open f", "close f");
    }

    @Test
    void failureDownstreamCannotBeSwallowedAndKeepsItsWindow() {
        input.keyBy(Event::key)
                .countWindow(1)
                .<String>apply((key, window, events, out) ->
                        assertThatThrownBy(() -> out.collect(key)).hasMessageContaining("full"))
                .<String>flatMap(
                        (key, out) -> assertThatThrownBy(() -> out.collect(key)).hasMessageContaining("full"))
                .forEach(key -> {
                    throw new IOException("full");
                });
        assertThatThrownBy(() -> pipeline.start().push(input, event))
                .hasCauseInstanceOf(IOException.class)
                .hasMessageContaining("key a in GlobalWindow");
    }

    @Test
    void pushAllFailsAtTheElementThatIsAtFaultAfterThoseBefore() {
        Pipeline many = Pipeline.create();
        Input<Integer> numbers = many.input("numbers");
        List<Integer> sums = new ArrayList<>();
        numbers.keyBy(n -> n % 20_000 + 0 / (40_010 - n))
                .countWindow(2)
                .sum(n -> n)
                .forEach(sums::add);
        List<Integer> batch = new ArrayList<>();
        for (int n = 0; n < 50_000; n++) {
            batch.add(n);
        }
        Job job = many.start();
        assertThatThrownBy(() -> job.pushAll(numbers, batch)).hasCauseInstanceOf(ArithmeticException.class);

        assertThat(job.stats().liveKeys()).isEqualTo(10);
        assertThat(sums)
                .isEqualTo(batch.subList(0, 20_000).stream()
                        .map(n -> n + n + 20_000)
                        .toList());
    }
}
