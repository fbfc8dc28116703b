package io.mullion.examples;

import static java.time.Duration.ofMinutes;

import io.mullion.Pipeline;
import io.mullion.aggregates.Aggregates;
import io.mullion.assigners.EventTimeSessionWindows;
import io.mullion.functions.OutputTag;
import io.mullion.time.WatermarkStrategy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Groups each user's clicks into visits, which end after half an hour without a click. */
public final class UserSessions {
    private static final Duration GAP = ofMinutes(30);
    private static final OutputTag<Click> LATE = new OutputTag<>("late") {};

    record Click(String user, String page, Instant time) {}

    record Visit(long clicks, String entry, String exit) {}

    private UserSessions() {}

    /** Prints the visits of a morning's clicks. */
    public static void main(String[] args) {
        var pipeline = Pipeline.create();
        var clicks = pipeline.input(
                "clicks",
                WatermarkStrategy.<Click>forBoundedOutOfOrderness(ofMinutes(20))
                        .withTimestampAssigner((click, previous) -> click.time().toEpochMilli()));

        // A visit keeps one small accumulator, and none of its clicks. First and last go by time, not by arrival.
        var visits = clicks.keyBy(Click::user)
                .window(EventTimeSessionWindows.withGap(GAP))
                .sideOutputLateData(LATE)
                .aggregate(Aggregates.combine(
                        Aggregates.count(), Aggregates.first(Click::page), Aggregates.last(Click::page), Visit::new));

        visits.forEachFiring(firing -> {
            Visit visit = firing.value();
            Instant start = Instant.ofEpochMilli(firing.window().getStart());
            // A session's window ends one gap after its last click.
            Instant lastClick = Instant.ofEpochMilli(firing.window().getEnd()).minus(GAP);
            System.out.printf(
                    "%s %s: %s clicks in %s minutes, from %s to %s%n",
                    start,
                    firing.key(),
                    visit.clicks(),
                    Duration.between(start, lastClick).toMinutes(),
                    visit.entry(),
                    visit.exit());
        });
        visits.getSideOutput(LATE).forEach(click -> System.out.println("Too late: " + click));

        try (var job = pipeline.start()) {
            job.pushAll(
                    clicks,
                    List.of(
                            click("ann", "/home", "09:00"),
                            click("bob", "/offers", "09:05"),
                            click("bob", "/kettles", "09:07"),
                            click("ann", "/checkout", "09:40"), // 40 minutes on, so a second visit...
                            click("ann", "/teapots", "09:25"), // ...until this click joins the two
                            click("bob", "/home", "11:00"), // moves time past the end of both visits
                            click("ann", "/help", "09:30"),
                            click("bob", "/checkout", "11:04")));
            job.finish();
        }
    }

    private static Click click(String user, String page, String time) {
        return new Click(user, page, Instant.parse("2024-03-04T" + time + ":00Z"));
    }
}
