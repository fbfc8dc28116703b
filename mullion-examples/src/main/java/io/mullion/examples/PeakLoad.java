package io.mullion.examples;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;

import io.mullion.DataStream;
import io.mullion.Pipeline;
import io.mullion.WindowResults;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.TumblingEventTimeWindows;
import io.mullion.time.WatermarkStrategy;
import io.mullion.windows.TimeWindow;
import java.time.Instant;
import java.util.List;

/** Chains two windows: the first counts each path's requests by the minute, and the second finds each hour's peak. */
public final class PeakLoad {
    record Request(String path, Instant time) {}

    record Minute(String path, Instant start, long requests) {}

    private PeakLoad() {}

    static WindowResults<Minute, String, TimeWindow> peaks(DataStream<Request> requests) {
        DataStream<Minute> minutes = requests.keyBy(Request::path)
                .window(TumblingEventTimeWindows.of(ofMinutes(1)))
                .aggregate(Aggregates.count())
                .firings()
                .map(f -> new Minute(f.key(), Instant.ofEpochMilli(f.window().getStart()), f.value()));

        // A result's timestamp is its window's last millisecond, and it goes ahead of the watermark that fired it.
        // So the minute from 09:59 is in the hour from 09:00, and is never late.
        return minutes.keyBy(Minute::path)
                .window(TumblingEventTimeWindows.of(ofHours(1)))
                .maxBy(Minute::requests);
    }

    /** Prints the peaks of two hours' requests. */
    public static void main(String[] args) {
        var pipeline = Pipeline.create();
        var requests = pipeline.input(
                "requests",
                WatermarkStrategy.<Request>forMonotonousTimestamps()
                        .withTimestampAssigner(
                                (request, previous) -> request.time().toEpochMilli()));
        peaks(requests)
                .forEachFiring(f -> System.out.printf(
                        "Hour from %s: %s peaked at %s, with %s a minute%n",
                        Instant.ofEpochMilli(f.window().getStart()),
                        f.key(),
                        f.value().start(),
                        f.value().requests()));

        try (var job = pipeline.start()) {
            job.pushAll(
                    requests,
                    List.of(
                            request("/search", "09:14:05"),
                            request("/search", "09:14:40"),
                            request("/login", "09:30:10"),
                            request("/login", "09:30:20"),
                            request("/login", "09:31:00"),
                            request("/search", "09:59:01"),
                            request("/search", "09:59:30"),
                            request("/search", "09:59:59"),
                            request("/search", "10:00:00"),
                            request("/search", "10:20:15"),
                            request("/search", "10:20:45")));
            job.finish();
        }
    }

    private static Request request(String path, String time) {
        return new Request(path, Instant.parse("2024-03-04T" + time + "Z"));
    }
}
