package io.mullion;

import static io.mullion.Fixtures.sum;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A job of one summing window, whose key "a" is listened to. */
final class Probe {
    final Story story = new Story("a");
    final List<String> results = new ArrayList<>();
    final Input<Event> input;
    final Job job;

    Probe(Function<KeyedStream<Event, String>, WindowedStream<Event, String, ?>> window) {
        this(window, JobOptions.defaults(), true);
    }

    Probe(
            Function<KeyedStream<Event, String>, WindowedStream<Event, String, ?>> window,
            JobOptions options,
            boolean listened) {
        Pipeline pipeline = Pipeline.create();
        input = pipeline.input("in");
        var sums = window.apply(input.keyBy(Event::key)).aggregate(sum());
        sums.forEachFiring(firing -> results.add(firing.toString()));
        if (listened) {
            sums.listen(story);
        }
        job = pipeline.start(options);
    }

    Probe push(String key, long... times) {
        for (long time : times) {
            job.push(input, new Event(key, 1), time);
        }
        return this;
    }

    Probe watermark(long time) {
        job.advanceWatermark(input, time);
        return this;
    }

    /** With times as the seconds past 1970 that they end in. */
    List<String> waits(String key) {
        return job.openWindows(key).stream()
                .map(window -> window.waitsFor().replace("1970-01-01T00:00:", ""))
                .toList();
    }
}
